import { LRUCache } from 'lru-cache';
import { IndexError } from '../format/errors.ts';
import { manifestKey } from '../format/keys.ts';
import { HeldIndex } from './held-index.ts';
import { KvReads, SHORTEST_TTL } from './kv-reads.ts';
import type { Visit } from './visit.ts';

/** How long an isolate, and then any HTTP cache, trusts a manifest. KV's own cache adds `SHORTEST_TTL` to it. */
const HOLD_MS = 30_000;
const REFRESH_AFTER_MS = 20_000;
/** The pause between refreshes that fail or are abandoned. */
const RETRY_AFTER_MS = 5_000;
const MAX_BYTES = 16 * 2 ** 20;
const ENTRY_BYTES = 1024;

/** What KV last said of a name. */
export interface Reading {
  /** Absent when no index has the name. */
  index: HeldIndex | undefined;
  /** When the read began. */
  at: number;
  refreshAt: number;
  usableUntil: number;
}

/** The manifests that an isolate holds. Requests share finished readings only, never a read that is under way. */
export class Manifests {
  private readonly readings = new LRUCache<string, Reading>({
    maxSize: MAX_BYTES,
    sizeCalculation: ({ index }) => Math.min(MAX_BYTES, ENTRY_BYTES + (index?.stored.length ?? 0)),
  });
  private readonly now: () => number;

  constructor(now: () => number) {
    this.now = now;
  }

  /** A reading that can be used without waiting. An ageing one is refreshed in the background. */
  held(visit: Visit, name: string): Reading | undefined {
    const reading = this.readings.get(name);
    const now = this.now();
    if (!reading || now >= reading.usableUntil) return undefined;
    if (now >= reading.refreshAt) {
      reading.refreshAt = now + RETRY_AFTER_MS;
      // Counted apart, because the reply does not wait for it.
      visit.inBackground(this.read(new KvReads(visit.kv), name));
    }
    return reading;
  }

  async read(reads: KvReads, name: string): Promise<Reading> {
    const at = this.now();
    const held = this.readings.peek(name)?.index;
    // With an index in hand, a visitor is not kept waiting for a second try.
    const tries = held ? 1 : undefined;
    let index: HeldIndex | undefined;
    try {
      const stored = await reads.value(manifestKey(name), SHORTEST_TTL, tries);
      index = stored ? await HeldIndex.open(stored, held) : undefined;
    } catch (error) {
      return this.keepAfter(error, name);
    }
    const latest = this.readings.peek(name);
    if (latest && latest.at > at) return latest;
    const reading = { index, at, refreshAt: at + REFRESH_AFTER_MS, usableUntil: at + HOLD_MS };
    this.readings.set(name, reading);
    return reading;
  }

  /** The seconds for which an answer from this reading may still be reused. */
  secondsLeft(reading: Reading): number {
    return Math.max(0, Math.floor((reading.at + HOLD_MS - this.now()) / 1000));
  }

  private keepAfter(error: unknown, name: string): Reading {
    // A mismatch is no passing failure, and the held index would hide it for as long as the isolate lives.
    if (error instanceof IndexError && error.code === 'version_mismatch') this.readings.delete(name);
    const kept = this.readings.peek(name);
    if (!kept?.index) throw error;
    kept.refreshAt = this.now() + RETRY_AFTER_MS;
    kept.usableUntil = Math.max(kept.usableUntil, kept.refreshAt);
    return kept;
  }
}
