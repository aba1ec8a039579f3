import type { Manifest } from '../format/manifest.ts';
import type { SearchRequest } from './request.ts';
import type { SearchResult } from './result.ts';
import type { Store } from './store.ts';
import type { ValueCache } from './value-cache.ts';

export interface IndexAccess {
  manifest: Manifest;
  store: Store;
  cache: ValueCache;
}

/** Throws a `RequestError`, an `IndexError`, or whatever the store throws. */
export declare function search(index: IndexAccess, request: SearchRequest): Promise<SearchResult>;
