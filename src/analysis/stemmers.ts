import { stem as english } from 'porter2';
import { fold } from './fold.ts';
import type { Token } from './word.ts';

export type Stemmer = (word: string) => string;

// Loaded on demand, so that an English site's Worker never sets up the others.
const LOADERS = new Map<string, () => Promise<{ stemmer: Stemmer }>>([
  ['en', async () => ({ stemmer: english })],
  ['ar', () => import('@orama/stemmers/arabic')],
  ['bg', () => import('@orama/stemmers/bulgarian')],
  ['da', () => import('@orama/stemmers/danish')],
  ['de', () => import('@orama/stemmers/german')],
  ['el', () => import('@orama/stemmers/greek')],
  ['es', () => import('@orama/stemmers/spanish')],
  ['fi', () => import('@orama/stemmers/finnish')],
  ['fr', () => import('@orama/stemmers/french')],
  ['ga', () => import('@orama/stemmers/irish')],
  ['hi', () => import('@orama/stemmers/indian')],
  ['hu', () => import('@orama/stemmers/hungarian')],
  ['id', () => import('@orama/stemmers/indonesian')],
  ['it', () => import('@orama/stemmers/italian')],
  ['lt', () => import('@orama/stemmers/lithuanian')],
  ['ne', () => import('@orama/stemmers/nepali')],
  ['nl', () => import('@orama/stemmers/dutch')],
  ['no', () => import('@orama/stemmers/norwegian')],
  ['pt', () => import('@orama/stemmers/portuguese')],
  ['ro', () => import('@orama/stemmers/romanian')],
  ['ru', () => import('@orama/stemmers/russian')],
  ['sr', () => import('@orama/stemmers/serbian')],
  ['sv', () => import('@orama/stemmers/swedish')],
  ['ta', () => import('@orama/stemmers/tamil')],
  ['tr', () => import('@orama/stemmers/turkish')],
  ['uk', () => import('@orama/stemmers/ukrainian')],
]);

// The spaced words on a Chinese, Japanese, Korean or Thai page are mostly English.
const BORROWED = new Map(
  Object.entries({ '': 'en', zh: 'en', ja: 'en', ko: 'en', th: 'en', nb: 'no', nn: 'no', hr: 'sr', bs: 'sr' }),
);

/** The name of the stemmer for a language tag, if there is one. */
export function stemmerFor(languageTag: string): string | undefined {
  const language = languageTag.toLowerCase().split(/[-_]/)[0];
  return LOADERS.has(language) ? language : BORROWED.get(language);
}

export async function loadStemmer(name: string): Promise<Stemmer> {
  const load = LOADERS.get(name);
  if (!load) throw new Error(`There is no stemmer named "${name}"`);
  return (await load()).stemmer;
}

const LETTERS_ONLY = /^[a-z\u00c0-\u0e00\u10a0-\u10ff\u1e00-\u1fff]{3,40}$/;

/** Only such words are stemmed and corrected: never numbers, joined names or unspaced scripts. */
export const isSpelledWord = (text: string): boolean => LETTERS_ONLY.test(text);

/** A word is stemmed both with and without its accents, because queries come both ways. */
export function stemsOf(token: Token, stemmers: Stemmer[]): string[] {
  const stems: string[] = [];
  if (!isSpelledWord(token.text)) return stems;
  for (const stemmer of stemmers) {
    for (const spelling of token.written === token.text ? [token.text] : [token.written, token.text]) {
      const stem = fold(stemmer(spelling).toLowerCase());
      if (stem && !stems.includes(stem)) stems.push(stem);
    }
  }
  return stems;
}
