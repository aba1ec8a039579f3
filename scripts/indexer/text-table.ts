import { IntList } from './int-list.ts';
import type { TextBatch } from './text-batch.ts';

/**
 * A hash table from a piece of text to a record of numbers. A build looks up every word of the corpus, and a `Map`
 * needs a new string for each and several reads from memory. Here the record lies right after its text.
 */
export class TextTable {
  /** Each entry is its code units two to a number, their count, then its record. */
  readonly records = new IntList();
  /** The same memory as `records`. */
  units = new Uint16Array(this.records.data.buffer);
  /** What `prefetch` read, kept so that the compiler leaves its reads in. */
  fetched = 0;
  /** Pairs of a hash and where its record starts. */
  private slots = new Int32Array(2 ** 12);
  private count = 0;
  private freeSlot = 0;

  /** Brings these pieces' entries into the processor's cache. In so tight a loop, the waits for memory overlap. */
  prefetch(batch: TextBatch, from: number, to: number): void {
    const { slots } = this;
    const { data } = this.records;
    const hashes = batch.hashes.data;
    let fetched = 0;
    for (let piece = from; piece < to; piece++) fetched ^= data[slots[((hashes[piece] << 1) & (slots.length - 2)) + 1]];
    this.fetched = fetched;
  }

  /** Where the piece's record starts, or -1. */
  find(batch: TextBatch, piece: number): number {
    const { slots, units } = this;
    const wanted = batch.units;
    const hash = batch.hashes.data[piece];
    const start = batch.starts.data[piece];
    const length = batch.ends.data[piece] - start;
    const mask = slots.length - 2;
    let slot = (hash << 1) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const record = slots[slot + 1];
      if (slots[slot] !== hash || this.textLength(record) !== length) continue;
      const from = this.textStart(record);
      let same = 0;
      while (same < length && units[from + same] === wanted[start + same]) same++;
      if (same === length) return record;
    }
    this.freeSlot = slot;
    return -1;
  }

  /** Adds the piece that `find` has just missed, and returns where its record of `size` zeros starts. */
  add(batch: TextBatch, piece: number, size: number): number {
    const { records } = this;
    const start = batch.starts.data[piece];
    const length = batch.ends.data[piece] - start;
    const from = 2 * records.length;
    const record = records.length + ((length + 1) >> 1) + 1;
    records.reserve(record + size);
    records.length = record + size;
    if (this.units.length < 2 * records.data.length) this.units = new Uint16Array(records.data.buffer);
    for (let at = 0; at < length; at++) this.units[from + at] = batch.units[start + at];
    records.data[record - 1] = length;
    this.slots[this.freeSlot] = batch.hashes.data[piece];
    this.slots[this.freeSlot + 1] = record;
    if (++this.count * 4 > this.slots.length) this.grow();
    return record;
  }

  textLength(record: number): number {
    return this.records.data[record - 1];
  }

  /** Where in `units` the record's text starts. */
  textStart(record: number): number {
    return 2 * (record - 1 - ((this.textLength(record) + 1) >> 1));
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from] << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}
