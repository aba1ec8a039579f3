import { ByteReader, ByteWriter, viewOf } from './bytes.ts';

/*
 * A term shard: a sorted range of keys, each with its payload beside it.
 *
 *   u32 restart count | u32 offset of every 8th entry … | entries … | 4 bytes of padding
 *   entry: varint units shared with the key before | the other units | varint payload length | payload
 */
const RESTART_EVERY = 8;
/** Bit-packed numbers are read four bytes at a time, even at the end of a value. */
export const PADDING = 4;
export const MAX_KEY_LENGTH = 400;

// The marks sort before every character, so a stem or a name lies next to its word, most often in the same shard.
const FAMILY_MARK = '\x01';
const NAME_MARK = '\x02';

/** The key of the words that share a stem. */
export const familyKey = (stem: string): string => stem + FAMILY_MARK;
/** The key of the pages whose title or heading is exactly this. */
export const nameKey = (name: string): string => name + NAME_MARK;
export const isFamilyKey = (key: string): boolean => key.endsWith(FAMILY_MARK);
export const isNameKey = (key: string): boolean => key.endsWith(NAME_MARK);

export function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.charCodeAt(length) === b.charCodeAt(length)) length++;
  return length;
}

export class ShardWriter {
  private readonly entries = new ByteWriter();
  private restarts: number[] = [];
  private count = 0;
  private lastKey = '';

  get size(): number {
    return this.entries.length;
  }

  add(key: string, payload: Uint8Array, start = 0, end = payload.length): void {
    const restart = this.count++ % RESTART_EVERY === 0;
    if (restart) this.restarts.push(this.entries.length);
    const shared = restart ? 0 : sharedLength(key, this.lastKey);
    this.entries.varint(shared);
    this.entries.units(key, shared);
    this.entries.varint(end - start);
    this.entries.bytes(payload, start, end);
    this.lastKey = key;
  }

  take(): Uint8Array {
    const shard = new ByteWriter();
    const entriesAt = 4 + 4 * this.restarts.length;
    shard.uint(this.restarts.length, 4);
    for (const offset of this.restarts) shard.uint(entriesAt + offset, 4);
    shard.bytes(this.entries.take());
    shard.uint(0, PADDING);
    this.restarts = [];
    this.count = 0;
    return shard.take();
  }
}

// One key is in hand at a time, as code units, so that a search makes no strings.
const units = new Uint16Array(MAX_KEY_LENGTH);

/** Reads a shard in place. It has one position, which holds until any shard is moved again. */
export class Shard {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  /** Where the current entry's payload starts. */
  payloadAt = 0;
  keyLength = 0;
  private readonly reader: ByteReader;
  private readonly restartCount: number;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.view = viewOf(bytes);
    this.reader = new ByteReader(bytes);
    this.restartCount = this.view.getUint32(0, true);
  }

  /** Moves to the first key that is not below `target`, if there is one. */
  seek(target: string): boolean {
    if (this.restartCount === 0) return false;
    let low = 0;
    for (let high = this.restartCount - 1; low < high; ) {
      const middle = (low + high + 1) >>> 1;
      this.restart(middle);
      if (this.compare(target) <= 0) low = middle;
      else high = middle - 1;
    }
    this.restart(low);
    while (this.compare(target) < 0) if (!this.next()) return false;
    return true;
  }

  find(key: string): boolean {
    return this.seek(key) && this.compare(key) === 0;
  }

  next(): boolean {
    const { reader } = this;
    if (reader.at >= this.bytes.length - PADDING) return false;
    let length = reader.varint();
    for (let count = reader.varint(); count > 0; count--) units[length++] = reader.varint();
    this.keyLength = length;
    const payloadLength = reader.varint();
    this.payloadAt = reader.at;
    reader.at += payloadLength;
    return true;
  }

  key(): string {
    let key = '';
    for (let i = 0; i < this.keyLength; i++) key += String.fromCharCode(units[i]);
    return key;
  }

  keyStartsWith(prefix: string): boolean {
    if (this.keyLength < prefix.length) return false;
    for (let i = prefix.length - 1; i >= 0; i--) if (units[i] !== prefix.charCodeAt(i)) return false;
    return true;
  }

  /** Whether the key is a word as pages have it, and not a stem or a name. */
  keyIsWord(): boolean {
    return units[this.keyLength - 1] > NAME_MARK.charCodeAt(0);
  }

  private restart(index: number): void {
    this.reader.at = this.view.getUint32(4 + 4 * index, true);
    this.next();
  }

  private compare(target: string): number {
    const length = Math.min(this.keyLength, target.length);
    for (let i = 0; i < length; i++) {
      const difference = units[i] - target.charCodeAt(i);
      if (difference !== 0) return difference;
    }
    return this.keyLength - target.length;
  }
}

/** The last of `count` sorted ranges for which `startsByTarget` holds, or the first. */
export function lastRange(count: number, startsByTarget: (range: number) => boolean): number {
  let low = 0;
  for (let high = count - 1; low < high; ) {
    const middle = (low + high + 1) >>> 1;
    if (startsByTarget(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
