import { LRUCache } from 'lru-cache';

/** Verified, decoded values by key. It holds only finished data, so requests can share it safely. */
export type ValueCache = LRUCache<string, object>;

export const createValueCache = (maxBytes = 28 * 2 ** 20): ValueCache => new LRUCache({ maxSize: maxBytes });
