import { IntList } from './int-list.ts';

const FNV_PRIME = 0x01000193;

/**
 * A hash table from a range of text to a record of numbers. A build looks up every word of the corpus, and a `Map`
 * needs a new string for each and several reads from memory. Here the record lies right after its text.
 */
export class TextTable {
  /** Each entry is its text's length, its code units two to a number, then its record. */
  readonly records = new IntList();
  /** Pairs of a hash and 1 more than where the entry starts. */
  private slots = new Int32Array(2 ** 12);
  private count = 0;
  private hash = 0;
  private slot = 0;

  /** Where the text's record starts, or -1. */
  find(text: string, start: number, end: number): number {
    let hash = 0x811c9dc5 | 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
    hash ^= hash >>> 15;
    const { slots } = this;
    const data = this.records.data;
    const mask = slots.length - 2;
    let slot = (hash << 1) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      let entry = slots[slot + 1];
      if (slots[slot] !== hash || data[entry - 1] !== end - start) continue;
      let at = start;
      for (; at < end && data[entry] === pairAt(text, at, end); at += 2) entry++;
      if (at >= end) return entry;
    }
    this.hash = hash;
    this.slot = slot;
    return -1;
  }

  /** Adds the text that `find` has just missed. The caller pushes its record onto `records`, from the place returned. */
  add(text: string, start: number, end: number): number {
    const { records } = this;
    records.push(end - start);
    this.slots[this.slot] = this.hash;
    this.slots[this.slot + 1] = records.length;
    for (let at = start; at < end; at += 2) records.push(pairAt(text, at, end));
    if (++this.count * 3 > this.slots.length) this.grow();
    return records.length;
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

const pairAt = (text: string, at: number, end: number): number =>
  text.charCodeAt(at) | (at + 1 < end ? text.charCodeAt(at + 1) << 16 : 0);
