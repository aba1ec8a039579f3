import type { SearchDocument, Section } from '../../indexer/document.ts';

const OPENING_LENGTH = 40;
const MIN_PAGES = 3;
/** A page that quotes a few others still has sections of its own. */
const MIN_SHARE = 0.5;

const openingOf = (title: string, { text }: Section): string => `${title}\n${text.slice(0, OPENING_LENGTH)}`;

/** The pages that reprint others under their titles: a manual on one page, a print view, a blog's front page. */
export function findOmnibuses(documents: SearchDocument[]): SearchDocument[] {
  const byOpening = new Map<string, SearchDocument>();
  const titles = new Set<string>();
  for (const document of documents) {
    const [lead] = document.sections;
    if (lead.text.length < OPENING_LENGTH) continue;
    titles.add(document.title);
    byOpening.set(openingOf(document.title, lead), document);
  }
  return documents.filter((document) => {
    if (document.sections.length <= MIN_PAGES) return false;
    const reprinted = new Set<SearchDocument>();
    for (const section of document.sections) {
      const original = titles.has(section.heading) && byOpening.get(openingOf(section.heading, section));
      if (original && original !== document) reprinted.add(original);
    }
    const covered = [...reprinted].reduce((sum, { sections }) => sum + sections.length, 0);
    return reprinted.size >= MIN_PAGES && covered >= document.sections.length * MIN_SHARE;
  });
}
