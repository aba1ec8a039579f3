import { type Stemmer, stemsOf } from './stemmers.ts';
import type { Word } from './word.ts';

/** What a synonym is looked up by: its words' stems, so that a plural finds it too. */
export function phraseKey(words: Word[], stemmers: Stemmer[]): string {
  return words.map(({ whole }) => stemsOf(whole, stemmers).at(-1) ?? whole.text).join(' ');
}
