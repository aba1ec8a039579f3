import { RequestError, type SearchRequest } from './request.ts';

/** Lengths are in characters. docs/api.md lists these. */
export const LIMITS = {
  queryLength: 1024,
  limit: 100,
  depth: 1000,
  filters: 100,
  scope: 16,
  facets: 20,
  excludes: 32,
  boosts: 32,
  valueLength: 512,
} as const;

export const badParameter = (name: string, problem: string): RequestError =>
  new RequestError('bad_parameter', `The parameter "${name}" ${problem}.`);

/** Counts code points only where the count of UTF-16 units leaves doubt. */
const isLongerThan = (text: string, most: number): boolean =>
  text.length > most && (text.length > 2 * most || [...text].length > most);

function checkLength(name: string, text: string, most: number = LIMITS.valueLength): void {
  if (isLongerThan(text, most)) throw badParameter(name, `is over the limit of ${most} characters`);
}

function checkList(name: string, values: string[], most: number): void {
  if (values.length > most) throw badParameter(name, `is over the limit of ${most} values`);
  for (const value of values) checkLength(name, value);
}

const conditionText = ({ key, value }: { key: string; value: string }): string => key + value;

/** Throws a `RequestError` that names the first limit that the request passes. */
export function checkLimits(request: SearchRequest): void {
  checkLength('q', request.query, LIMITS.queryLength);
  if (request.limit > LIMITS.limit) throw badParameter('limit', `must be at most ${LIMITS.limit}`);
  if (request.offset + request.limit > LIMITS.depth) {
    throw badParameter('offset', `plus "limit" must be at most ${LIMITS.depth}`);
  }
  checkList('filter', request.filters.flat().map(conditionText), LIMITS.filters);
  if (request.scope) checkList('scope', request.scope.flat().map(conditionText), LIMITS.scope);
  checkList('facets', request.facets, LIMITS.facets);
  checkList('exclude', request.exclude, LIMITS.excludes);
  checkList('boost', request.boosts.map(conditionText), LIMITS.boosts);
  if (request.sort) checkLength('sort', request.sort.key);
}
