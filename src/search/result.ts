import type { Json } from '../format/settings.ts';
import type { Explanation } from '../ranking/explanation.ts';

export interface SectionHit {
  url: string;
  /** The section's heading, or the page's title for the text before any heading. */
  title: string;
  /** The headings above the section, outermost first, without the page's title. Absent when there are none. */
  trail?: string[];
}

export interface Hit {
  id: string;
  url: string;
  title: string;
  score: number;
  /** HTML in which everything but `<mark>` is escaped. */
  snippet?: string;
  sections: SectionHit[];
  category?: string;
  meta: Record<string, Json>;
  explain?: Explanation;
}

/** The body of a reply to `GET /search`. */
export interface SearchResponse {
  query: string;
  corrected?: string;
  total: number;
  totalExact: boolean;
  /** Present when `scope` left no hits: how many pages match without it, counted as `total` is. */
  outsideScope?: number;
  hits: Hit[];
  facets?: Record<string, Record<string, number>>;
}

export interface SearchResult {
  response: SearchResponse;
  /** Escapes plain text as HTML, and marks the words that the query matched. */
  highlight: (text: string) => string;
}
