import { ByteReader, ByteWriter, viewOf } from './bytes.ts';

/*
 * A term shard: a sorted range of keys, and their payloads. The keys lie together, so a search touches little memory.
 *
 *   shard:    u32 restart count | u32 where the keys end | restarts | keys | payloads | 4 bytes of padding
 *   restart:  u32 offset of every 8th key | u32 offset of its payload
 *   key:      varint units shared with the key before | the other units | varint payload length
 */
const RESTART_EVERY = 8;
const PAIR_BYTES = 8;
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
  private readonly keys = new ByteWriter();
  private readonly payloads = new ByteWriter();
  private restarts: [key: number, payload: number][] = [];
  private count = 0;
  private lastKey = '';

  get size(): number {
    return this.keys.length + this.payloads.length;
  }

  add(key: string, payload: Uint8Array, start = 0, end = payload.length): void {
    const restart = this.count++ % RESTART_EVERY === 0;
    if (restart) this.restarts.push([this.keys.length, this.payloads.length]);
    const shared = restart ? 0 : sharedLength(key, this.lastKey);
    this.keys.varint(shared);
    this.keys.units(key, shared);
    this.keys.varint(end - start);
    this.payloads.bytes(payload, start, end);
    this.lastKey = key;
  }

  take(): Uint8Array {
    const { keys, payloads } = this;
    const shard = new ByteWriter();
    const keysAt = PAIR_BYTES * (1 + this.restarts.length);
    const payloadsAt = keysAt + keys.length;
    shard.reserve(payloadsAt + payloads.length + PADDING);
    shard.uint(this.restarts.length, 4);
    shard.uint(payloadsAt, 4);
    for (const [key, payload] of this.restarts) {
      shard.uint(keysAt + key, 4);
      shard.uint(payloadsAt + payload, 4);
    }
    for (const area of [keys, payloads]) shard.bytes(area.data, 0, area.length);
    shard.uint(0, PADDING);
    this.restarts = [];
    this.count = keys.length = payloads.length = 0;
    return shard.data.subarray(0, shard.length);
  }
}

// One key is in hand at a time, as code units, so that a search makes no strings.
const units = new Uint16Array(MAX_KEY_LENGTH);
// So is what is sought. Queries give strings of so many kinds that V8 would look their methods up at every unit.
const sought = new Uint16Array(MAX_KEY_LENGTH + 1);
let soughtLength = 0;

function setSought(text: string): void {
  soughtLength = Math.min(text.length, sought.length);
  for (let i = 0; i < soughtLength; i++) sought[i] = String.prototype.charCodeAt.call(text, i);
}

/** Reads a shard in place. It has one position, which holds until any shard is moved again. */
export class Shard {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  /** Where the current entry's payload starts. */
  payloadAt = 0;
  keyLength = 0;
  private readonly reader: ByteReader;
  private readonly restartCount: number;
  private readonly keysEnd: number;
  private nextPayloadAt = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.view = viewOf(bytes);
    this.reader = new ByteReader(bytes);
    this.restartCount = this.view.getInt32(0, true);
    this.keysEnd = this.view.getInt32(4, true);
  }

  /** Moves to the first key that is not below `target`, if there is one. */
  seek(target: string): boolean {
    if (this.restartCount === 0) return false;
    setSought(target);
    let low = 0;
    for (let high = this.restartCount - 1; low < high; ) {
      const middle = (low + high + 1) >>> 1;
      if (this.restartsBySought(middle)) low = middle;
      else high = middle - 1;
    }
    this.restart(low);
    while (this.compareWithSought() < 0) if (!this.next()) return false;
    return true;
  }

  find(key: string): boolean {
    return this.seek(key) && this.compareWithSought() === 0;
  }

  next(): boolean {
    const { reader } = this;
    if (reader.at >= this.keysEnd) return false;
    let length = reader.varint();
    for (let count = reader.varint(); count > 0; count--) units[length++] = reader.varint();
    this.keyLength = length;
    this.payloadAt = this.nextPayloadAt;
    this.nextPayloadAt += reader.varint();
    return true;
  }

  /** `start` saves work where the key is known to start with it. */
  key(start = ''): string {
    let key = start;
    for (let i = start.length; i < this.keyLength; i++) key += String.fromCharCode(units[i]);
    return key;
  }

  /** Whether the key starts with the last `seek`'s target. */
  keyExtendsSought(): boolean {
    if (this.keyLength < soughtLength) return false;
    for (let i = soughtLength - 1; i >= 0; i--) if (units[i] !== sought[i]) return false;
    return true;
  }

  /** Whether the key is a word as pages have it, and not a stem or a name. */
  keyIsWord(): boolean {
    return units[this.keyLength - 1] > NAME_MARK.charCodeAt(0);
  }

  private restart(index: number): void {
    const at = PAIR_BYTES * (1 + index);
    this.reader.at = this.view.getInt32(at, true);
    this.nextPayloadAt = this.view.getInt32(at + 4, true);
    this.next();
  }

  /** Whether a restart's key is at most the sought one. Most differ in an early unit, so it is compared as it is read. */
  private restartsBySought(index: number): boolean {
    const { reader } = this;
    reader.at = this.view.getInt32(PAIR_BYTES * (1 + index), true) + 1;
    const length = reader.varint();
    for (let i = 0; i < length; i++) {
      const difference = i < soughtLength ? reader.varint() - sought[i] : 1;
      if (difference !== 0) return difference < 0;
    }
    return true;
  }

  private compareWithSought(): number {
    const length = Math.min(this.keyLength, soughtLength);
    for (let i = 0; i < length; i++) {
      const difference = units[i] - sought[i];
      if (difference !== 0) return difference;
    }
    return this.keyLength - soughtLength;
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
