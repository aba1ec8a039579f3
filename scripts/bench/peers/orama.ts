import { create, insert, type Results, search } from '@orama/orama';
import type { Library, Page } from './page.ts';

const boost = { title: 4, headings: 2 };

/** Asking for every word, and allowing an edit only when that finds nothing, is both quicker and better. */
export const orama: Library = (pages) => {
  const index = create({ schema: { title: 'string', headings: 'string', text: 'string' } });
  for (const page of pages) insert(index, page);
  return (term) => {
    let results = search(index, { term, boost, threshold: 0 }) as Results<Page>;
    if (!results.count) results = search(index, { term, boost, tolerance: 1 }) as Results<Page>;
    return results.hits.map(({ id }) => id);
  };
};
