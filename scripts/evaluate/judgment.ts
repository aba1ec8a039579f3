import { unescape as unescapeUrl } from 'node:querystring';
import type { Hit } from '../../src/search/result.ts';

/** A query and its right answers. */
export interface Judgment {
  /** The name of the query set. Each set counts equally in an overall figure. */
  set: string;
  query: string;
  /** Whether answers are document ids, or names from `pageName`. */
  by: 'id' | 'page';
  /** Each right answer's grade, above 0. */
  grades: Map<string, number>;
}

export type Found = Pick<Hit, 'id' | 'url'>;

/** `/ref/index.html#x`, `ref/` and `https://example.com/ref` all name the page `/ref`. */
export function pageName(url: string): string {
  const parsed = URL.parse(url, 'http://site/');
  if (!parsed?.pathname.startsWith('/')) return url;
  const path = unescapeUrl(parsed.pathname).replace(/\.html$/, '');
  return (path.replace(/\/(index)?$/, '') || '/') + parsed.search;
}

/** The names under which a judgment may list a hit. A list of pages may give ids, for records that have no URL. */
export function namesOf({ id, url }: Found, by: Judgment['by']): string[] {
  if (by === 'id') return [id];
  return url ? [pageName(url), pageName(id)] : [pageName(id)];
}
