import type { Json } from '../../src/format/settings.ts';

/** Characters `start` up to `end` of a section's text count `weight` times; other text counts once. */
export interface WeightedRun {
  start: number;
  end: number;
  weight: number;
}

/** All text is plain, trimmed, and has single spaces for white space. */
export interface Section {
  /** The URL fragment, ready to follow `#`. Empty when the section has none. */
  anchor: string;
  heading: string;
  /** The headings above this one, outermost first, without the page's title. */
  trail: string[];
  text: string;
  /** In text order, not overlapping. */
  weights?: WeightedRun[];
}

export type Scalar = string | number;

/** What every source produces and the indexer consumes. */
export interface SearchDocument {
  id: string;
  /** Empty for a record that has none. */
  url: string;
  title: string;
  /** A BCP 47 tag, which picks the stemmer. Empty means English. */
  language: string;
  /** The first is the text before any heading, with an empty anchor and heading. A record has only that one. */
  sections: Section[];
  /** Further searchable text, as pairs of a name from `IndexSettings.extraFields` and its text. */
  fields?: [string, string][];
  /** The text of links that lead here from other pages, once for each linking page. */
  linkTexts?: string[];
  /** Terms that the page sets off without a heading: definitions, bold text, the first cell of a table row. */
  keyTerms?: string[];
  /** The page's own part of its path, such as `guide/cache-keys`, which is searched as words. */
  slug?: string;
  /** The part of the site that holds the page, such as `Guide`, for grouping hits. */
  category?: string;
  /** Served with each hit. */
  meta?: Record<string, Json>;
  filters?: [string, Scalar][];
  sorts?: [string, Scalar][];
  /** The value of each field that a signal names. Dates are milliseconds since 1970. */
  signals?: [string, Scalar][];
  /** Above 0 and at most 1: multiplies the score, to keep generated listings below the pages that they list. */
  prior?: number;
  /** Copies of one page come in a row, the preferred one first, and give one hit. */
  copyOfPrevious?: boolean;
}
