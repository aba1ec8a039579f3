import { isBreak } from '../../src/analysis/chunks.ts';
import { IntList } from './int-list.ts';

const FNV_BASIS = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
/** Up to this length, a loop copies a string faster than a call into Node. */
const SHORT_TEXT = 24;

/**
 * Pieces of text to look up together in a `TextTable`, as code units. Strings come in so many inner forms that a loop
 * over their characters is several times slower.
 */
export class TextBatch {
  units = new Uint16Array(1024);
  length = 0;
  /** Of each piece. */
  readonly starts = new IntList();
  readonly ends = new IntList();
  readonly hashes = new IntList();
  private bytes = Buffer.from(this.units.buffer);

  get count(): number {
    return this.starts.length;
  }

  clear(): void {
    this.length = this.starts.length = this.ends.length = this.hashes.length = 0;
  }

  /** Makes the chunks of a text the only pieces. */
  cutIntoChunks(text: string): void {
    this.clear();
    this.write(text);
    const { units, length } = this;
    for (let at = 0; at < length; at++) {
      const start = at;
      while (at < length && !isBreak(units[at])) at++;
      if (at > start) this.mark(start, at);
    }
  }

  write(text: string): void {
    const { length } = text;
    this.reserve(length);
    if (length > SHORT_TEXT) this.bytes.write(text, 2 * this.length, 'utf16le');
    else for (let at = 0; at < length; at++) this.units[this.length + at] = String.prototype.charCodeAt.call(text, at);
    this.length += length;
  }

  writeUnits(units: Uint16Array, start: number, end: number): void {
    this.reserve(end - start);
    for (let at = start; at < end; at++) this.units[this.length++] = units[at];
  }

  /** Makes a piece of what was written since the last one, and returns its number. */
  endPiece(): number {
    this.mark(this.count === 0 ? 0 : this.ends.data[this.count - 1], this.length);
    return this.count - 1;
  }

  add(text: string): number {
    this.write(text);
    return this.endPiece();
  }

  textOf(piece: number): string {
    return this.bytes.toString('utf16le', 2 * this.starts.data[piece], 2 * this.ends.data[piece]);
  }

  private mark(start: number, end: number): void {
    const { units } = this;
    let hash = FNV_BASIS;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ units[at], FNV_PRIME);
    this.starts.push(start);
    this.ends.push(end);
    this.hashes.push(hash ^ (hash >>> 15));
  }

  private reserve(count: number): void {
    if (this.length + count <= this.units.length) return;
    const grown = new Uint16Array(2 * (this.length + count));
    grown.set(this.units);
    this.units = grown;
    this.bytes = Buffer.from(grown.buffer);
  }
}
