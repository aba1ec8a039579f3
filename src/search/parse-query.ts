import { analyze } from '../analysis/analyze.ts';
import type { Word } from '../analysis/word.ts';

export interface QueryWord {
  word: Word;
  /** It may be the start of a longer word. */
  unfinished: boolean;
  quoted: boolean;
}

export interface ParsedQuery {
  text: string;
  words: QueryWord[];
  phrases: Word[][];
}

const QUOTED = /["“”„«»＂]([^"“”„«»＂]*)["“”„«»＂]/g;
/** Among words, these are the punctuation of a sentence. Alone, they are something to look up. */
const PUNCTUATION = new Set(['.', '...', '-', '--', ':', '?', '!', '/', '&']);

const isPunctuation = (word: Word): boolean => word.kind === 'operator' && PUNCTUATION.has(word.whole.text);

export function parseQuery(text: string): ParsedQuery {
  const all = analyze(text);
  const kept = all.every(isPunctuation) ? all : all.filter((word) => !isPunctuation(word));
  const words = kept.map((word) => ({ word, unfinished: false, quoted: false }));
  const phrases: Word[][] = [];
  for (let quote = QUOTED.exec(text); quote; quote = QUOTED.exec(text)) {
    const [start, end] = [quote.index, QUOTED.lastIndex];
    const inside = words.filter(({ word }) => word.whole.start > start && word.whole.start < end);
    for (const queryWord of inside) queryWord.quoted = true;
    if (inside.length > 0) phrases.push(inside.map(({ word }) => word));
  }
  const last = words.at(-1);
  if (last && !last.quoted && last.word.kind !== 'run') last.unfinished = !/\s/.test(text.slice(last.word.whole.end));
  return { text, words, phrases };
}
