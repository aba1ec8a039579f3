import { type Condition, DEFAULT_REQUEST, RequestError, type SearchRequest } from '../search/request.ts';
import type { SearchResult } from '../search/result.ts';
import { type IndexAccess, search } from '../search/search.ts';

/** A value that does not suit its key, such as `latest` among numbered versions, is one that the index lacks. */
function orNothing(error: unknown): undefined {
  if (error instanceof RequestError) return undefined;
  throw error;
}

const isVersion = ({ key }: Condition): boolean => key === 'version';

/** Pages that belong to no version, such as a blog beside the docs, belong with each. */
const withUnversioned = (group: Condition[]): Condition[] =>
  group.map((condition) => (isVersion(condition) ? { ...condition, orAbsent: true } : condition));

async function hasPages(index: IndexAccess, filters: Condition[][]): Promise<boolean> {
  const browsed = await search(index, { ...DEFAULT_REQUEST, limit: 0, snippets: 'none', filters }).catch(orNothing);
  return (browsed?.response.total ?? 0) > 0;
}

/**
 * Applies as much of `request.scope` as leaves any pages. The search box sends its page's language and version before
 * it knows anything of the index, and asking first would cost every visitor a round trip.
 */
export async function searchInScope(index: IndexAccess, request: SearchRequest): Promise<SearchResult> {
  const isFilterKey = ([{ key }]: Condition[]): boolean =>
    index.manifest.header.columns.some((column) => column.role === 'filter' && column.key === key);
  const scope = request.scope?.filter(isFilterKey);
  if (!scope?.length || !request.query.trim()) return search(index, request);
  const within = (groups: Condition[][]): Promise<SearchResult> =>
    search(index, { ...request, filters: [...request.filters, ...groups.map(withUnversioned)] });

  const scoped = await within(scope).catch(orNothing);
  // Hits prove that the index has the values, unless they may all be pages with no version.
  if (scoped && scoped.response.total > 0 && !scope.flat().some(isVersion)) return scoped;

  // The columns are in memory by now, so these probes read nothing more.
  const usable: Condition[][] = [];
  for (const group of scope) if (await hasPages(index, [...usable, group])) usable.push(group);
  const result = scoped && usable.length === scope.length ? scoped : await within(usable);
  if (result.response.total > 0 || usable.length === 0) return result;
  const outside = await search(index, { ...request, limit: 0, offset: 0, facets: [], snippets: 'none' });
  if (outside.response.total > 0) result.response.outsideScope = outside.response.total;
  return result;
}
