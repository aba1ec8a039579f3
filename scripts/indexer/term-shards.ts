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
export function writeTermShards(entries: TermEntries, mostBytes: number, shards: ValueGroup): string[] {
  const { payload } = entries;
  // The budget follows from the total, so entries are held until the total is known or too large to matter.
  const held = new ByteWriter();
  const heldKeys: string[] = [];
  const heldEnds = [0];
  let keyBytes = 0;
  while (held.length + keyBytes < WANTED_SHARDS * mostBytes) {
    const key = entries.next();
    if (key === undefined) break;
    keyBytes += 4 + key.length - sharedLength(key, heldKeys.at(-1) ?? '');
    held.bytes(payload.data, 0, payload.length);
    heldKeys.push(key);
    heldEnds.push(held.length);
  }
  const budget = Math.min(mostBytes, Math.max(LEAST_SHARD_BYTES, (held.length + keyBytes) / WANTED_SHARDS));

  const starts = [''];
  const shard = new ShardWriter();
  let lastKey = '';
  const store = (): number => shards.store(shard.take(), () => `The places of the word "${lastKey}"`);
  const add = (key: string, data: Uint8Array, start: number, end: number): void => {
    const { size } = shard;
    const isTooLarge = end - start > budget && size > budget / 2;
    if (isTooLarge || size > budget) {
      const shared = sharedLength(key, lastKey);
      // Cutting between unlike words keeps a stem's words, and a prefix's, in one read.
      if (isTooLarge || shared < 3 || size > budget * SLACK) {
        store();
        starts.push(key.slice(0, shared + 1));
      }
    }
    shard.add(key, data, start, end);
    lastKey = key;
  };
  for (let i = 0; i < heldKeys.length; i++) add(heldKeys[i], held.data, heldEnds[i], heldEnds[i + 1]);
  for (let key = entries.next(); key !== undefined; key = entries.next()) add(key, payload.data, 0, payload.length);
  store();
  return starts;
}
