import type { Section } from '../indexer/document.ts';

/** A section as it stands in the markup. Its trail depends on which heading turns out to be the page's title. */
export interface FlatSection extends Omit<Section, 'trail'> {
  /** 0 before any heading, 1 to 6 for headings, and `ENTRY_LEVEL` or more for API entries. */
  level: number;
}

export const ENTRY_LEVEL = 7;

/** What one file says about itself, before it is compared with the rest of its site. */
export interface Page {
  /** Where the site serves it, from the site's root: `guide/setup.html` or `guide/`. */
  route: string;
  /** A title given for search, or in front matter, which nothing overrides. */
  statedTitle: string;
  statedUrl: string;
  /** The text of `<title>`. */
  windowTitle: string;
  /** The first `h1` outside the main content. */
  outerHeading: string;
  siteName: string;
  language: string;
  category: string;
  sections: FlatSection[];
  keyTerms: string[];
  /** Distinct pairs of another page's route key and the text that links to it. */
  links: [string, string][];
  /** Whether it only points to other pages. */
  listing: boolean;
  /** Whether it marks its searchable part with `data-pagefind-body`. */
  marksBody: boolean;
  meta: [string, string][];
  filters: [string, string][];
  sorts: [string, string][];
  /** What its author should know about how it was read. */
  warning?: string;
  /** Whether it is Markdown that a generator would add to, from includes or macros. */
  incomplete?: boolean;
}

export type PageOutcome = Page | { leftOut: string };
