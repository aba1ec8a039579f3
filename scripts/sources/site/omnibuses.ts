import type { SearchDocument, Section } from '../../indexer/document.ts';

const OPENING_LENGTH = 40;
const LEAD_SECTIONS = 3;
const MIN_PAGES = 3;
/** A page that quotes a few others still has sections of its own. */
const MIN_SHARE = 0.5;

/** The title, and the start of the first text of any length from section `from` on. A page may open with an entry. */
function openingOf(title: string, sections: Section[], from: number): string | undefined {
  const lead = sections.slice(from, from + LEAD_SECTIONS).find(({ text }) => text.length >= OPENING_LENGTH);
  return lead && `${title}\n${lead.text.slice(0, OPENING_LENGTH)}`;
}

/** The pages that reprint others under their titles: a manual on one page, a print view, a blog's front page. */
export function findOmnibuses(documents: SearchDocument[]): SearchDocument[] {
  const byOpening = new Map<string, SearchDocument>();
  const titles = new Set<string>();
  for (const document of documents) {
    const opening = openingOf(document.title, document.sections, 0);
    if (!opening) continue;
    titles.add(document.title);
    byOpening.set(opening, document);
  }
  return documents.filter((document) => {
    if (document.sections.length <= MIN_PAGES) return false;
    const reprinted = new Set<SearchDocument>();
    for (const [at, { heading }] of document.sections.entries()) {
      const original = titles.has(heading) && byOpening.get(openingOf(heading, document.sections, at) ?? '');
      if (original && original !== document) reprinted.add(original);
    }
    const covered = [...reprinted].reduce((sum, { sections }) => sum + sections.length, 0);
    return reprinted.size >= MIN_PAGES && covered >= document.sections.length * MIN_SHARE;
  });
}
