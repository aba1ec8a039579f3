import { ByteReader, type ByteWriter } from './bytes.ts';
import { sharedLength } from './dictionary.ts';
import { type Frequencies, readFrequencies, writeFrequencies } from './frequencies.ts';

/*
 * The words that share a stem. Postings are kept for words as they are written, and merged when a query runs.
 * A stem whose only word is itself has no entry.
 *
 *   frequencies | varint word count | for each word: varint units shared with the stem, the other units
 */
export interface Family {
  frequencies: Frequencies;
  words: string[];
}

export function writeFamily(writer: ByteWriter, stem: string, family: Family): void {
  writeFrequencies(writer, family.frequencies);
  writer.varint(family.words.length);
  for (const word of family.words) {
    const shared = sharedLength(word, stem);
    writer.varint(shared);
    writer.units(word, shared);
  }
}

export function readFamily(bytes: Uint8Array, at: number, stem: string): Family {
  const reader = new ByteReader(bytes, at);
  const frequencies = readFrequencies(reader);
  const words: string[] = [];
  for (let count = reader.varint(); count > 0; count--) words.push(stem.slice(0, reader.varint()) + reader.units());
  return { frequencies, words };
}
