import { ByteWriter } from '../../src/format/bytes.ts';
import { ShardWriter, sharedLength } from '../../src/format/dictionary.ts';
import type { TermEntries } from './term-entries.ts';
import type { ValueGroup } from './value-group.ts';

/** A new page renumbers the others and so rewrites every shard. This many fit the free plan's writes ten times a day. */
const WANTED_SHARDS = 84;
const LEAST_SHARD_BYTES = 16 * 1024;
/** How far a shard may run over its budget to reach a better place to cut. */
const SLACK = 1.25;

/** Writes the shards, and returns the least key that leads to each. */
export function writeTermShards(entries: TermEntries, keys: string[], mostBytes: number, shards: ValueGroup): string[] {
  // The budget follows from the total, so entries are held until the total is known or too large to matter.
  const held = new ByteWriter();
  const heldEnds = [0];
  let keyBytes = 0;
  while (heldEnds.length <= keys.length && held.length + keyBytes < WANTED_SHARDS * mostBytes) {
    const index = heldEnds.length - 1;
    entries.encode(keys[index]);
    held.bytes(entries.payload.data, 0, entries.payload.length);
    heldEnds.push(held.length);
    keyBytes += 4 + keys[index].length - sharedLength(keys[index], keys[index - 1] ?? '');
  }
  const budget = Math.min(mostBytes, Math.max(LEAST_SHARD_BYTES, (held.length + keyBytes) / WANTED_SHARDS));

  const starts = [''];
  const shard = new ShardWriter();
  const store = (lastKey: string): number => shards.store(shard.take(), () => `The places of the word "${lastKey}"`);
  keys.forEach((key, index) => {
    const isHeld = index + 1 < heldEnds.length;
    if (!isHeld) entries.encode(key);
    const start = isHeld ? heldEnds[index] : 0;
    const end = isHeld ? heldEnds[index + 1] : entries.payload.length;
    const shared = index === 0 ? 0 : sharedLength(key, keys[index - 1]);
    // Cutting between unlike words keeps a stem's words, and a prefix's, in one read.
    const full = shard.size > (shared < 3 ? budget : budget * SLACK);
    if (shard.size > 0 && (full || (end - start > budget && shard.size > budget / 2))) {
      store(keys[index - 1]);
      starts.push(key.slice(0, shared + 1));
    }
    shard.add(key, isHeld ? held.data : entries.payload.data, start, end);
  });
  store(keys.at(-1) ?? '');
  return starts;
}
