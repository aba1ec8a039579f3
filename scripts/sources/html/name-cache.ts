import type { HtmlSource } from './html-source.ts';

const SLOTS = 4096;

/** A property's name is the engine's one copy of that text: it compares by address, and keeps no page in memory. */
const interned = (text: string): string => Object.keys({ [text]: 0 })[0];

/** Reads the tag, attribute and class names that pages repeat, without making a new string for each. */
export class NameCache {
  private readonly written = new Array<Uint8Array>(SLOTS).fill(new Uint8Array(0));
  private readonly names = new Array<string>(SLOTS).fill('');
  private readonly normalize: (written: string) => string;

  constructor(normalize: (written: string) => string) {
    this.normalize = normalize;
  }

  read(source: HtmlSource, start: number, end: number): string {
    const { bytes } = source;
    let hash = 0;
    for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + bytes[at]) | 0;
    const slot = hash & (SLOTS - 1);
    const known = this.written[slot];
    let same = known.length === end - start;
    for (let at = start; same && at < end; at++) same = known[at - start] === bytes[at];
    if (!same) {
      this.written[slot] = new Uint8Array(bytes.subarray(start, end));
      this.names[slot] = interned(this.normalize(source.text(start, end)));
    }
    return this.names[slot];
  }
}
