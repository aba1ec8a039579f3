import { NON_ASCII } from './fold.ts';

/** A combining mark, or the second half of a surrogate pair. */
export const CONTINUATION = '\x01';
/** A letter of a script that writes no spaces between words, or that joins particles to them. */
export const UNSPACED = '\x02';
export const SYMBOL = '\x03';

/**
 * Text made ready for cutting. `shape` has one ASCII character for each code unit of `text`, telling its class, so
 * the rules for words are written once for every script, and ASCII text never compiles a Unicode pattern.
 */
export interface ShapedText {
  text: string;
  shape: string;
  /** Where each code unit of `text`, and its end, lay before normalising. Absent when nothing moved. */
  origins?: number[];
}

const INVISIBLE = /\u00ad|[\u200b-\u200f]|[\u202a-\u202e]|[\u2060-\u2069]|[\ufe00-\ufe0f]|\ufeff/g;
const APOSTROPHES = /[\u2018\u2019\u02bc\u2032]/g;
const HYPHENS = /[\u2010-\u2013\u2212]/g;

function normalize(text: string): string {
  return text.normalize('NFKC').replace(INVISIBLE, '').replace(APOSTROPHES, "'").replace(HYPHENS, '-');
}

function classify(character: string): string {
  // Thai marks count as letters, so that a run may start or end anywhere.
  if (/[\p{L}\p{N}\p{M}]/u.test(character)) {
    if (/[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u.test(character)) return UNSPACED;
    if (/\p{M}/u.test(character)) return CONTINUATION;
    if (/[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}]/u.test(character)) return UNSPACED;
    if (/\p{N}/u.test(character)) return '0';
    return character === character.toLowerCase() ? 'a' : 'A';
  }
  return /[\p{Sm}\p{Sc}\p{Extended_Pictographic}]/u.test(character) ? SYMBOL : ' ';
}

const CLASSES_HELD = 50_000;
const classes = new Map<string, string>();

function classOf(character: string): string {
  let found = classes.get(character);
  if (found === undefined) {
    found = classify(character).padEnd(character.length, CONTINUATION);
    if (classes.size < CLASSES_HELD) classes.set(character, found);
  }
  return found;
}

const shapeOf = (text: string): string => text.replace(/[^ -~]/gu, classOf);

export function shapeText(source: string): ShapedText {
  if (!NON_ASCII.test(source)) return { text: source, shape: source };
  if (normalize(source) === source) return { text: source, shape: shapeOf(source) };
  let text = '';
  const origins: number[] = [];
  // A letter with all that may compose with it: marks, Hangul vowels and finals, half-width voicing signs.
  for (const cluster of source.matchAll(/.[\p{M}\u1160-\u11ff\uff9e\uff9f]{0,30}/gsu)) {
    text += normalize(cluster[0]);
    while (origins.length < text.length) origins.push(cluster.index);
  }
  origins.push(source.length);
  return { text, shape: shapeOf(text), origins };
}
