import { overlapOf, type Word } from '../analysis/word.ts';
import type { DocumentSet } from '../ranking/document-set.ts';
import { documentsWithPhrase } from '../ranking/phrase-matching.ts';
import type { Phrase, Step } from '../ranking/terms.ts';
import type { Dictionary } from './dictionary.ts';

/** A sign such as `--` or `++` is part of the word in a phrase; how its parts are joined is not. */
function readingsInPhrase(word: Word): Word['readings'] {
  const signed = /^[-.$@#%:\\]|[+#]$/.test(word.whole.text);
  return word.kind === 'run' || signed ? word.readings.slice(0, 1) : word.readings;
}

/** The pages that have these very words in a row, once their lists are at hand. */
export function pagesWithPhrase(dictionary: Dictionary, words: Word[]): DocumentSet | undefined {
  const phrase: Phrase = words.map((word) =>
    readingsInPhrase(word)
      .map((reading) => reading.map(({ text }, i) => ({ list: dictionary.list(text), overlap: overlapOf(word, i) })))
      .filter((steps): steps is Step[] => steps.every((step) => step.list)),
  );
  for (const { list } of phrase.flat(2)) {
    dictionary.attach(list.blocks);
    dictionary.attach(list.positions);
  }
  const { values } = dictionary;
  return values.missingCount === 0 ? documentsWithPhrase(phrase, values.manifest.header.documents) : undefined;
}
