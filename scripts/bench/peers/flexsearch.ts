import { Document } from 'flexsearch';
import type { Library, Page } from './page.ts';

const BOOSTS: Record<string, number> = { title: 1.5, headings: 1, text: 1 };

/**
 * `forward` matches prefixes. Asking for every word, and for suggestions only when that finds nothing, ranks far better
 * than always suggesting. FlexSearch gives a list for each field and no scores, so the lists are merged by rank.
 */
export const flexSearch: Library = (pages) => {
  const index = new Document<Page>({
    tokenize: 'forward',
    document: { id: 'id', index: ['title', 'headings', 'text'] },
  });
  for (const page of pages) index.add(page);
  return (query) => {
    let lists = index.search(query, { limit: 10 });
    if (!lists.length) lists = index.search(query, { limit: 10, suggest: true });
    const scores = new Map<string, number>();
    for (const { field, result } of lists) {
      for (const [place, id] of (result as string[]).entries()) {
        scores.set(id, (scores.get(id) ?? 0) + BOOSTS[field as string] / (place + 10));
      }
    }
    return [...scores]
      .sort((a, b) => b[1] - a[1])
      .slice(0, 10)
      .map(([id]) => id);
  };
};
