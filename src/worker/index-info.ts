import type { Manifest } from '../format/manifest.ts';
import type { Tuning } from '../format/settings.ts';

export interface KeyInfo {
  key: string;
  numeric: boolean;
}

/** The body of a reply to `GET /info`. */
export interface IndexInfo {
  index: string;
  generation: string;
  documents: number;
  /** The searchable fields that some document has. */
  fields: string[];
  /** The keys that `filter`, `facets` and `boost` take. */
  filters: KeyInfo[];
  sorts: KeyInfo[];
  /** The ranking parameters that the configuration sets. */
  tuning: Tuning;
}

export function indexInfo(name: string, { header, frame }: Manifest): IndexInfo {
  const keysFor = (role: string): KeyInfo[] =>
    header.columns.filter((column) => column.role === role).map(({ key, numeric }) => ({ key, numeric }));
  return {
    index: name,
    generation: frame.generation,
    documents: header.documents,
    fields: header.fields.filter((field) => field.documents > 0).map((field) => field.name),
    filters: keysFor('filter'),
    sorts: keysFor('sort'),
    tuning: header.tuning,
  };
}
