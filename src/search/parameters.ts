import { MAX_FIELDS, type Tuning } from '../format/settings.ts';
import { badParameter, checkLimits } from './limits.ts';
import { type Boost, type Condition, DEFAULT_REQUEST, RANKINGS, type SearchRequest } from './request.ts';

const SWITCHES = ['true', 'false'] as const;
const DECIMAL = /^(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const MAX_K1 = 100;
const MAX_FACTOR = 1000;

/** The values of each parameter. Empty ones count as absent, because forms send their blank fields. */
export class Parameters {
  private readonly values = new Map<string, string[]>();

  constructor(pairs: Iterable<[string, string]>) {
    for (const [name, value] of pairs) {
      if (value === '') continue;
      const earlier = this.values.get(name);
      if (earlier) earlier.push(value);
      else this.values.set(name, [value]);
    }
  }

  all(name: string): string[] {
    return this.values.get(name) ?? [];
  }

  one(name: string): string | undefined {
    const values = this.values.get(name);
    if (values && values.length > 1) throw badParameter(name, 'may be given only once');
    return values?.[0];
  }

  choice<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
    const value = this.one(name) as Choice | undefined;
    if (value === undefined || choices.includes(value)) return value;
    throw badParameter(name, `must be one of ${choices.join(', ')}`);
  }

  isOn(name: string, byDefault: boolean): boolean {
    const value = this.choice(name, SWITCHES);
    return value === undefined ? byDefault : value === 'true';
  }

  count(name: string): number | undefined {
    const value = this.one(name);
    if (value === undefined) return undefined;
    if (!/^\d+$/.test(value)) throw badParameter(name, 'must be a whole number, 0 or more');
    return Number(value);
  }
}

function parseNumber(name: string, text: string, most: number): number {
  if (DECIMAL.test(text) && Number(text) <= most) return Number(text);
  throw badParameter(name, `needs a number from 0 to ${most}`);
}

/** Cuts at a colon that has text on both sides. */
function cut(name: string, shape: string, text: string, at: number): [string, string] {
  if (at < 1 || at === text.length - 1) throw badParameter(name, `must have the form ${shape}`);
  return [text.slice(0, at), text.slice(at + 1)];
}

function parseFilters(name: string, texts: string[]): Condition[][] {
  const byKey = new Map<string, Condition[]>();
  for (const text of texts) {
    const [key, value] = cut(name, 'key:value', text, text.indexOf(':'));
    const conditions = byKey.get(key) ?? [];
    conditions.push({ key, value });
    byKey.set(key, conditions);
  }
  return [...byKey.values()];
}

function parseBoost(text: string): Boost {
  const shape = 'key:value:factor';
  const [condition, factor] = cut('boost', shape, text, text.lastIndexOf(':'));
  const [key, value] = cut('boost', shape, condition, condition.indexOf(':'));
  return { key, value, factor: parseNumber('boost', factor, MAX_FACTOR) };
}

function parseFacets(lists: string[]): string[] {
  if (lists.length === 0) return lists;
  const keys = lists.flatMap((list) => list.split(',')).map((key) => key.trim());
  return [...new Set(keys.filter((key) => key !== ''))];
}

function parseSort(text: string | undefined): SearchRequest['sort'] {
  if (text === undefined) return undefined;
  if (text === '-') throw badParameter('sort', 'must have the form key or -key');
  const descending = text.startsWith('-');
  return { key: descending ? text.slice(1) : text, descending };
}

function parseWeight(text: string): [string, { weight: number }] {
  const [field, weight] = cut('weight', 'field:number', text, text.lastIndexOf(':'));
  return [field, { weight: parseNumber('weight', weight, MAX_FACTOR) }];
}

function parseTuning(parameters: Parameters): Tuning | undefined {
  const k1 = parameters.one('k1');
  const b = parameters.one('b');
  const weights = parameters.all('weight');
  if (k1 === undefined && b === undefined && weights.length === 0) return undefined;
  if (weights.length > MAX_FIELDS) throw badParameter('weight', `is over the limit of ${MAX_FIELDS} values`);
  const tuning: Tuning = {};
  if (k1 !== undefined) tuning.k1 = parseNumber('k1', k1, MAX_K1);
  if (b !== undefined) tuning.b = parseNumber('b', b, 1);
  if (weights.length > 0) tuning.fields = Object.fromEntries(weights.map(parseWeight));
  return tuning;
}

/** Reads the parameters of `GET /search`, ignoring any others. Throws a `RequestError` that names a bad one. */
export function parseRequest(source: Parameters | Iterable<[string, string]>): SearchRequest {
  const parameters = source instanceof Parameters ? source : new Parameters(source);
  const request: SearchRequest = {
    query: parameters.one('q') ?? '',
    limit: parameters.count('limit') ?? DEFAULT_REQUEST.limit,
    offset: parameters.count('offset') ?? DEFAULT_REQUEST.offset,
    matchAll: parameters.choice('match', ['any', 'all']) === 'all',
    exclude: parameters.all('exclude'),
    filters: parseFilters('filter', parameters.all('filter')),
    scope: parseFilters('scope', parameters.all('scope')),
    facets: parseFacets(parameters.all('facets')),
    sort: parseSort(parameters.one('sort')),
    boosts: parameters.all('boost').map(parseBoost),
    ranking: parameters.choice('ranking', RANKINGS) ?? DEFAULT_REQUEST.ranking,
    tuning: parseTuning(parameters),
    explain: parameters.isOn('explain', false),
    snippets: parameters.isOn('snippets', true) ? 'best' : 'none',
  };
  checkLimits(request);
  return request;
}
