const SLOTS = 4096;

/** A property's name is the engine's one copy of that text: it compares by address, and keeps no page in memory. */
const interned = (text: string): string => Object.keys({ [text]: 0 })[0];

/** Reads the tag, attribute and class names that pages repeat, without making a new string for each. */
export class NameCache {
  private readonly written = new Array<string>(SLOTS).fill('');
  private readonly names = new Array<string>(SLOTS).fill('');
  private readonly normalize: (written: string) => string;

  constructor(normalize: (written: string) => string) {
    this.normalize = normalize;
  }

  read(html: string, start: number, end: number): string {
    let hash = 0;
    for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + html.charCodeAt(at)) | 0;
    const slot = hash & (SLOTS - 1);
    const known = this.written[slot];
    let same = known.length === end - start;
    for (let at = start; same && at < end; at++) same = known.charCodeAt(at - start) === html.charCodeAt(at);
    if (!same) {
      this.written[slot] = interned(html.slice(start, end));
      this.names[slot] = interned(this.normalize(this.written[slot]));
    }
    return this.names[slot];
  }
}
