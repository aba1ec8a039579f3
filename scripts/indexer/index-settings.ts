import type { Tuning } from '../../src/format/settings.ts';

/** A query for `from` also finds `to`. Either side may have several words. */
export interface Synonym {
  from: string;
  to: string[];
}

/** Each signal becomes a factor for each document, which the second ranking stage multiplies in. */
export type Signal =
  /** From 1 at zero to `1 + weight` at the greatest value, on a logarithmic scale. */
  | { kind: 'popularity'; field: string; weight: number }
  /** `1 + weight` for the newest document; the part above 1 halves every `halfLifeDays`. */
  | { kind: 'recency'; field: string; weight: number; halfLifeDays: number }
  /** A factor for each listed value, compared as text, and 1 for any other. */
  | { kind: 'value'; field: string; factors: [string, number][] }
  /** The factor of the first glob that matches the path of the document's URL, and 1 when none does. */
  | { kind: 'path'; factors: [string, number][] };

/** What the indexer needs from the configuration. */
export interface IndexSettings {
  /** The names that documents use in `fields`. */
  extraFields?: string[];
  /** Keys that can be filtered or sorted by even if no document has a value. Others are found in the documents. */
  filterKeys?: string[];
  sortKeys?: string[];
  tuning?: Tuning;
  synonyms?: Synonym[];
  signals?: Signal[];
  private?: boolean;
  /** The origins that may call the Worker from a browser. Empty allows all. */
  origins?: string[];
}
