import { fold } from './fold.ts';
import type { ShapedText } from './shape.ts';

/** Longer tokens are cut to this length, in pages and queries alike. */
export const MAX_TOKEN_LENGTH = 120;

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

export function tokenAt(shaped: ShapedText, start: number, end: number, position: number, span: number): Token {
  const written = shaped.text.slice(start, Math.min(end, start + MAX_TOKEN_LENGTH)).toLowerCase();
  return {
    text: fold(written) || written,
    written,
    start: shaped.origins?.[start] ?? start,
    end: shaped.origins?.[end] ?? end,
    position,
    span,
  };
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
