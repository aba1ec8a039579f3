import MiniSearch, { type Options } from 'minisearch';
import { toUtf8 } from '../../../src/format/bytes.ts';
import type { Library, Page } from './page.ts';

/** Prefix and fuzzy matching are set as VitePress sets them. */
export const MINISEARCH_OPTIONS: Options<Page> = {
  fields: ['title', 'headings', 'text'],
  storeFields: ['title'],
  searchOptions: { prefix: true, fuzzy: 0.2, boost: { title: 4, headings: 2 } },
};

/** A large site's index is more than one KV value may hold. */
export const MINISEARCH_PARTS = ['minisearch/0', 'minisearch/1', 'minisearch/2', 'minisearch/3'];

function indexOf(pages: Page[]): MiniSearch<Page> {
  const index = new MiniSearch(MINISEARCH_OPTIONS);
  index.addAll(pages);
  return index;
}

export function miniSearchValues(pages: Page[]): Map<string, Uint8Array> {
  const json = JSON.stringify(indexOf(pages));
  const size = Math.ceil(json.length / MINISEARCH_PARTS.length);
  return new Map(MINISEARCH_PARTS.map((key, part) => [key, toUtf8(json.slice(part * size, (part + 1) * size))]));
}

export const miniSearch: Library = (pages) => {
  const index = indexOf(pages);
  return (query) =>
    index
      .search(query)
      .slice(0, 10)
      .map(({ id }) => id);
};
