import type { SearchDocument } from '../../indexer/document.ts';

/** What a peer indexes: the same clean main content that edge25 does, with no navigation or markup. */
export type Page = Record<'id' | 'title' | 'headings' | 'text', string>;

/** Indexes the pages, and gives a search for the ids of the best ten. */
export type Library = (pages: Page[]) => (query: string) => string[];

export const toPage = ({ id, title, sections }: SearchDocument): Page => ({
  id,
  title,
  headings: sections.map(({ heading }) => heading).join('\n'),
  text: sections.map(({ text }) => text).join('\n'),
});
