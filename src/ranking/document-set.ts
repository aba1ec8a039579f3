import { END } from '../format/postings/cursor.ts';

/** A bit for each document. */
export class DocumentSet {
  readonly words: Int32Array;

  constructor(size: number) {
    this.words = new Int32Array((size + 31) >>> 5);
  }

  static all(size: number): DocumentSet {
    const set = new DocumentSet(size);
    set.words.fill(-1, 0, size >>> 5);
    for (let document = size & ~31; document < size; document++) set.add(document);
    return set;
  }

  add(document: number): void {
    this.words[document >>> 5] |= 1 << document;
  }

  delete(document: number): void {
    this.words[document >>> 5] &= ~(1 << document);
  }

  has(document: number): boolean {
    return (this.words[document >>> 5] & (1 << document)) !== 0;
  }

  /** The first member that is not before `from`, or `END`. */
  next(from: number): number {
    const { words } = this;
    let index = from >>> 5;
    if (index >= words.length) return END;
    let word = words[index] & (-1 << from);
    while (word === 0) {
      if (++index === words.length) return END;
      word = words[index];
    }
    return index * 32 + 31 - Math.clz32(word & -word);
  }

  isEmpty(): boolean {
    return this.next(0) === END;
  }

  fill(member: boolean): this {
    const { words } = this;
    for (let i = 0; i < words.length; i++) words[i] = member ? -1 : 0;
    return this;
  }

  /** `from`, a multiple of 32, is the member of `other` that lines up with this set's first. */
  intersect(other: DocumentSet, from = 0): this {
    const { words } = this;
    const offset = from >>> 5;
    for (let i = 0; i < words.length; i++) words[i] &= offset + i < other.words.length ? other.words[offset + i] : 0;
    return this;
  }

  unite(other: DocumentSet): this {
    for (let i = 0; i < this.words.length; i++) this.words[i] |= other.words[i];
    return this;
  }

  subtract(other: DocumentSet): this {
    for (let i = 0; i < this.words.length; i++) this.words[i] &= ~other.words[i];
    return this;
  }
}
