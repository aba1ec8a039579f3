import { ByteWriter } from '../../src/format/bytes.ts';
import { encodeBucket, type LexiconWord } from '../../src/format/lexicon.ts';
import type { ValueGroup } from './value-group.ts';

/** Past this many words of one length, only the commonest are offered as corrections. */
const WORDS_IN_BUCKET = 60_000;

/** Writes the lexicon, and returns the least word length in each value, with the value's number in `group`. */
export function writeLexicon(words: LexiconWord[], valueBytes: number, group: ValueGroup): [number, number][] {
  const byLength: LexiconWord[][] = [];
  for (const word of words) {
    byLength[word.text.length] ??= [];
    byLength[word.text.length].push(word);
  }
  const routes: [number, number][] = [];
  const value = new ByteWriter();
  const store = (): number => group.store(value.take(), () => 'The lexicon');
  byLength.forEach((bucket, length) => {
    if (bucket.length > WORDS_IN_BUCKET) bucket.sort((a, b) => b.documents - a.documents).length = WORDS_IN_BUCKET;
    const bytes = encodeBucket(bucket);
    if (value.length > 0 && value.length + bytes.length > valueBytes) store();
    if (value.length === 0) routes.push([length, group.count]);
    value.bytes(bytes);
  });
  if (value.length > 0) store();
  return routes;
}
