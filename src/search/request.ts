import type { Tuning } from '../format/settings.ts';
import { RANKINGS, type RankingName } from '../ranking/parameters.ts';

export { RANKINGS, type RankingName };

/** On a numeric key, `value` is a number or a range such as `10..20`, `10..` or `..20`. */
export interface Condition {
  key: string;
  value: string;
  /** Pages with no value for the key meet it too, unless a copy of theirs has the value. */
  orAbsent?: boolean;
}

export interface Boost extends Condition {
  factor: number;
}

export interface SearchRequest {
  query: string;
  limit: number;
  offset: number;
  matchAll: boolean;
  exclude: string[];
  /** A page must meet one condition of each inner list. */
  filters: Condition[][];
  /** Filters that the Worker applies only where the index has their keys and values. */
  scope?: Condition[][];
  facets: string[];
  sort?: { key: string; descending: boolean };
  boosts: Boost[];
  ranking: RankingName;
  /** Overrides the index's own. */
  tuning?: Tuning;
  explain: boolean;
  /** Quote nothing, or the best section of each hit. */
  snippets: 'none' | 'best';
}

export const DEFAULT_REQUEST: SearchRequest = {
  query: '',
  limit: 10,
  offset: 0,
  matchAll: false,
  exclude: [],
  filters: [],
  facets: [],
  boosts: [],
  ranking: 'default',
  explain: false,
  snippets: 'best',
};

/** The request cannot be answered as it stands. The message names the parameter. */
export class RequestError extends Error {
  override name = 'RequestError';
  readonly code: 'bad_parameter' | 'too_costly';

  constructor(code: RequestError['code'], message: string) {
    super(message);
    this.code = code;
  }
}
