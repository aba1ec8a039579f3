import { badParameter, LIMITS } from '../../search/limits.ts';
import type { Condition } from '../../search/request.ts';

/** Each search may make four Cache API calls, of which the free plan allows 50. */
const MAX_REQUESTS = 10;

const DEFAULT_HITS = 20;
const DEFAULT_SNIPPET_WORDS = 10;
const DEFAULT_TAG = '<span class="algolia-docsearch-suggestion--highlight">';
/** The tags reach `innerHTML`, so the request chooses among these and supplies none of its own. */
const CLOSING_TAGS = new Map([
  [DEFAULT_TAG, '</span>'],
  ['<mark>', '</mark>'],
  ['<em>', '</em>'],
  ['<strong>', '</strong>'],
  ['<b>', '</b>'],
  ['__aa-highlight__', '__/aa-highlight__'],
  ['__ais-highlight__', '__/ais-highlight__'],
]);

export interface DocSearchRequest {
  indexName: string;
  query: string;
  page: number;
  hitsPerPage: number;
  facetFilters: Condition[][];
  /** Absent when the request asks for none. */
  facets?: string[];
  tags: [string, string];
  snippetWords: number;
}

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function text(name: string, value: unknown): string {
  if (typeof value === 'string') return value;
  throw badParameter(name, 'must be a string');
}

function count(name: string, value: unknown, most: number): number {
  const number = typeof value === 'string' && value ? Number(value) : value;
  if (typeof number === 'number' && Number.isInteger(number) && number >= 0 && number <= most) return number;
  throw badParameter(name, `must be a whole number from 0 to ${most}`);
}

/** A list may come as itself, as its only item, or as JSON inside URL-encoded `params`. */
function list(name: string, value: unknown): unknown[] {
  if (typeof value !== 'string' || !value.startsWith('[')) return value ? [value].flat() : [];
  try {
    return JSON.parse(value);
  } catch {
    throw badParameter(name, 'is not valid JSON');
  }
}

function facetFilter(value: unknown): Condition {
  const [, key, rest] = /^([^:]+):(.*)$/s.exec(text('facetFilters', value)) ?? [];
  if (key === undefined) throw badParameter('facetFilters', 'must hold strings of the form key:value');
  if (rest.startsWith('-')) throw badParameter('facetFilters', 'cannot negate a value. List the wanted ones');
  return { key, value: rest.replace(/^\\-/, '-') };
}

function highlightTags({ highlightPreTag, highlightPostTag }: Fields): [string, string] {
  const opening = text('highlightPreTag', highlightPreTag ?? DEFAULT_TAG);
  const closing = CLOSING_TAGS.get(opening);
  if (!closing) throw badParameter('highlightPreTag', `must be one of ${[...CLOSING_TAGS.keys()].join(', ')}`);
  if ((highlightPostTag ?? closing) !== closing) throw badParameter('highlightPostTag', `must be ${closing}`);
  return [opening, closing];
}

function snippetWords(attributes: unknown[]): number {
  const asked = attributes.map((one) => /^content:(\d{1,3})$/.exec(text('attributesToSnippet', one))).find(Boolean);
  return Number(asked?.[1]) || DEFAULT_SNIPPET_WORDS;
}

/** Older clients put the search's fields in `params`, as an object or URL-encoded. */
function fieldsOf(entry: unknown): Fields {
  if (!isFields(entry)) throw badParameter('requests', 'must hold objects');
  const { params } = entry;
  if (typeof params === 'string') return { ...entry, ...Object.fromEntries(new URLSearchParams(params)) };
  return isFields(params) ? { ...entry, ...params } : entry;
}

function parseOne(entry: unknown): DocSearchRequest {
  const fields = fieldsOf(entry);
  // To ignore it would show pages that the site meant to leave out.
  if (fields.filters) throw badParameter('filters', 'is not supported. Use "facetFilters"');
  const hitsPerPage = count('hitsPerPage', fields.hitsPerPage ?? DEFAULT_HITS, LIMITS.limit);
  const facets = list('facets', fields.facets).flatMap((keys) => text('facets', keys).split(','));
  return {
    indexName: text('indexName', fields.indexName ?? ''),
    query: text('query', fields.query ?? ''),
    page: count('page', fields.page ?? 0, Math.floor(LIMITS.depth / (hitsPerPage || 1)) - 1),
    hitsPerPage,
    facetFilters: list('facetFilters', fields.facetFilters).map((group) => [group].flat().map(facetFilter)),
    facets: facets.length > 0 ? facets : undefined,
    tags: highlightTags(fields),
    snippetWords: snippetWords(list('attributesToSnippet', fields.attributesToSnippet)),
  };
}

/** Throws a `RequestError` that names a bad field. */
export function parseBody(body: string): DocSearchRequest[] {
  let requests: unknown;
  try {
    const parsed = JSON.parse(body);
    // Older clients pass the bare list.
    requests = parsed?.requests ?? parsed;
  } catch {
    throw badParameter('requests', 'must be in a body of valid JSON');
  }
  if (!Array.isArray(requests)) throw badParameter('requests', 'must be a list');
  if (requests.length > MAX_REQUESTS) throw badParameter('requests', `is over the limit of ${MAX_REQUESTS} searches`);
  return requests.map(parseOne);
}
