import type { SearchDocument } from './document.ts';

/** Lets the preferred copy win when copies differ only a little. */
const LATER_COPY = 0.75;
/** What a page loses when no other links to it, and the number of links that wins half of that back. */
const UNLINKED_LOSS = 0.2;
const HALFWAY_LINKS = 4;

/** How likely a page is to be wanted, whatever the query: above 0 and at most 1. Records have no links to lack. */
export function priorFor({ prior = 1, copyOfPrevious, linkTexts }: SearchDocument): number {
  const linked = linkTexts ? 1 - (UNLINKED_LOSS * HALFWAY_LINKS) / (HALFWAY_LINKS + linkTexts.length) : 1;
  return prior * linked * (copyOfPrevious ? LATER_COPY : 1);
}
