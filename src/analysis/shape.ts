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
  origins: number[] | undefined;
  isAscii: boolean;
}

const INVISIBLE = /\u00ad|[\u200b-\u200f]|[\u202a-\u202e]|[\u2060-\u2069]|[\ufe00-\ufe0f]|\ufeff/g;
const APOSTROPHES = /[\u2018\u2019\u02bc\u2032]/g;
const HYPHENS = /[\u2010-\u2013\u2212]/g;

export function normalize(text: string): string {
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

/** By code unit, for the characters met so far. */
const classes = new Uint8Array(0x10000);

function shapeOf(text: string): string {
  let shape = '';
  for (const character of text) {
    const code = character.charCodeAt(0);
    if (code < 127) shape += character;
    else if (character.length > 1) shape += classify(character) + CONTINUATION;
    else {
      classes[code] ||= classify(character).charCodeAt(0);
      shape += String.fromCharCode(classes[code]);
    }
  }
  return shape;
}

/** Normalising takes time in the square of a run of marks, so such a run is normalised in pieces. */
const hasLongMarkRun = (text: string): boolean => text.length > 256 && /[\p{M}\uff9e\uff9f]{31}/u.test(text);

export function shapeText(source: string): ShapedText {
  if (!NON_ASCII.test(source)) return { text: source, shape: source, origins: undefined, isAscii: true };
  if (!hasLongMarkRun(source) && normalize(source) === source) {
    return { text: source, shape: shapeOf(source), origins: undefined, isAscii: false };
  }
  let text = '';
  const origins: number[] = [];
  // A letter with all that may compose with it: marks, Hangul vowels and finals, half-width voicing signs.
  for (const cluster of source.matchAll(/.[\p{M}\u1160-\u11ff\uff9e\uff9f]{0,30}/gsu)) {
    text += normalize(cluster[0]);
    while (origins.length < text.length) origins.push(cluster.index);
  }
  origins.push(source.length);
  return { text, shape: shapeOf(text), origins, isAscii: false };
}
