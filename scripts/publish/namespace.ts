import type { Json } from '../../src/format/settings.ts';
import { UserError } from '../user-error.ts';

export const FREE_WRITES_A_DAY = 1000;
export const FREE_STORED_BYTES = 1e9;
export const MAX_VALUE_BYTES = 25 * 2 ** 20;
/** How many small calls run at once. */
export const PARALLEL_READS = 6;

/** The day's free quota is spent, so trying again today is no use. */
export class QuotaError extends UserError {}

export interface Entry {
  key: string;
  bytes: Uint8Array;
  metadata?: Json;
  ttlSeconds?: number;
}

/** A KV namespace. Reads may be stale, and a call that throws may have done any part of its work. */
export interface Namespace {
  /** Every key with the prefix, and its metadata. */
  list(prefix: string): Promise<Map<string, unknown>>;
  get(key: string): Promise<Uint8Array | null>;
  /** One bulk call, as is `delete`. Neither sends anything after `deadline`, a time as from `Date.now`. */
  put(entries: Entry[], deadline?: number): Promise<void>;
  delete(keys: string[], deadline?: number): Promise<void>;
}
