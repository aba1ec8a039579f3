import { ByteReader, ByteWriter, fromUtf8, toUtf8 } from './bytes.ts';

/*
 * The words that a typo may be corrected to, in buckets of one length.
 *
 *   for each bucket: varint word length | blob of the words, joined | blob of a byte of commonness for each
 */
export interface LexiconWord {
  text: string;
  documents: number;
}

const COMMONNESS_STEPS = 8;

export function encodeBucket(words: LexiconWord[]): Uint8Array {
  const writer = new ByteWriter();
  writer.varint(words[0].text.length);
  writer.blob(toUtf8(words.map((word) => word.text).join('')));
  writer.blob(Uint8Array.from(words, (word) => Math.round(Math.log2(word.documents) * COMMONNESS_STEPS)));
  return writer.take();
}

/** A bit for each letter. Words that are n edits apart differ in at most n bits each way. */
export function letterMask(text: string, start: number, length: number): number {
  let mask = 0;
  for (let at = start; at < start + length; at++) mask |= 1 << (text.charCodeAt(at) & 31);
  return mask;
}

export class Bucket {
  /** The words, joined. */
  readonly text: string;
  readonly masks: Int32Array;
  private readonly commonness: Uint8Array;

  constructor(wordLength: number, words: Uint8Array, commonness: Uint8Array) {
    this.text = fromUtf8(words);
    this.commonness = commonness;
    this.masks = new Int32Array(commonness.length);
    for (let i = 0; i < commonness.length; i++) this.masks[i] = letterMask(this.text, i * wordLength, wordLength);
  }

  /** The word's index, or -1. */
  indexOf(word: string): number {
    let at = this.text.indexOf(word);
    while (at > 0 && at % word.length !== 0) at = this.text.indexOf(word, at + 1);
    return at < 0 ? -1 : at / word.length;
  }

  /** The base-2 logarithm of the number of documents that have the word. */
  logDocuments(index: number): number {
    return this.commonness[index] / COMMONNESS_STEPS;
  }
}

/** One value of the lexicon. A bucket is decoded when it is first asked for. */
export class Lexicon {
  private readonly buckets = new Map<number, Bucket | [Uint8Array, Uint8Array]>();

  constructor(bytes: Uint8Array) {
    const reader = new ByteReader(bytes);
    while (reader.at < bytes.length) this.buckets.set(reader.varint(), [reader.blob(), reader.blob()]);
  }

  bucket(wordLength: number): Bucket | undefined {
    const held = this.buckets.get(wordLength);
    if (!Array.isArray(held)) return held;
    const bucket = new Bucket(wordLength, ...held);
    this.buckets.set(wordLength, bucket);
    return bucket;
  }
}
