import { fold } from './fold.ts';
import type { ShapedText } from './shape.ts';

/** Longer tokens are cut to this length, in pages and queries alike. */
const MAX_TOKEN_LENGTH = 120;

export interface Token {
  /** The term: lower case, without accents. */
  text: string;
  /** Lower case with its accents, which stemmers need. */
  written: string;
  /** Code units of the analysed chunk. */
  start: number;
  end: number;
  /** The first of its word's smallest parts that it covers, and how many. An operator covers none. */
  position: number;
  span: number;
}

export interface Word {
  /** A `run` is text in a script without spaces. */
  kind: 'word' | 'run' | 'operator';
  whole: Token;
  /**
   * Ways to cover the word, from the whole to its smallest parts: `--dry-run`; `dry-run`; `dryrun`; `dry`, `run`.
   * A run has its overlapping pairs of characters, then its characters. Pages are indexed by all of them.
   */
  readings: Token[][];
  /** Each token of those once, in order of position. */
  tokens: Token[];
}

/** For scripts that have neither case nor accents. */
export function caselessTokenAt(shaped: ShapedText, from: number, to: number, position: number, span: number): Token {
  const { origins } = shaped;
  const text = shaped.text.slice(from, Math.min(to, from + MAX_TOKEN_LENGTH));
  return {
    text,
    written: text,
    start: origins ? origins[from] : from,
    end: origins ? origins[to] : to,
    position,
    span,
  };
}

export function tokenAt(shaped: ShapedText, from: number, to: number, position: number, span: number): Token {
  const token = caselessTokenAt(shaped, from, to, position, span);
  token.written = token.written.toLowerCase();
  token.text = shaped.isAscii ? token.written : fold(token.written) || token.written;
  return token;
}

export function wordOfOne(kind: Word['kind'], whole: Token): Word {
  const tokens = [whole];
  return { kind, whole, readings: [tokens], tokens };
}

export const smallestParts = (word: Word): Token[] => word.readings[word.readings.length - 1];

/** By how many positions a token of a word's first reading overlaps the one before. */
export const overlapOf = (word: Word, index: number): number => (word.kind === 'run' && index > 0 ? 1 : 0);

/** What a title, a heading or a query is called as a whole. */
export const nameOf = (words: Word[]): string => words.map((word) => word.whole.text).join(' ');
