import type { SearchDocument } from './document.ts';
import type { IndexSettings } from './index-settings.ts';

export interface IndexSummary {
  pages: number;
  terms: number;
  keys: number;
  bytes: number;
}

/** Receives each KV value once. The manifest comes last. */
export type ValueSink = (key: string, bytes: Uint8Array) => void;

export declare function buildIndex(
  documents: Iterable<SearchDocument> | AsyncIterable<SearchDocument>,
  settings: IndexSettings,
  sink: ValueSink,
): Promise<IndexSummary>;
