import { editDistance } from '../analysis/edit-distance.ts';
import { lastRange } from '../format/dictionary.ts';
import { type Bucket, letterMask } from '../format/lexicon.ts';
import { LEXICON, type Values } from './values.ts';

export interface NearWord {
  text: string;
  /** About the number of edits: less for the slips that people make most, and for common words. */
  cost: number;
}

/** What each doubling of a word's pages takes off its cost. */
export const COMMONNESS = 0.07;
const OTHER_FIRST_LETTER = 0.3;
/** The share of an edit's cost that is waived for a doubled or a swapped letter. */
const COMMON_SLIP = 0.45;
const LETTER_LEFT_OUT = 0.15;
const MOST_EDITS = 2;
/** How many letters an unfinished word with a typo may still lack. */
const MOST_UNTYPED = 8;
const LEAST_UNFINISHED = 5;

export const editsAllowed = (length: number): number => (length < 4 ? 0 : length < 6 ? 1 : MOST_EDITS);

/** The values of the lexicon that hold words near one of this length. */
export function lexiconValues(values: Values, length: number): number[] {
  const { lexicon } = values.manifest.header;
  if (lexicon.length === 0) return [];
  const [first, last] = [length - MOST_EDITS, length + MOST_EDITS].map((bound) => routeFor(lexicon, bound));
  return lexicon.slice(first, last + 1).map(([, value]) => value);
}

const routeFor = (lexicon: [number, number][], length: number): number =>
  lastRange(lexicon.length, (route) => lexicon[route][0] <= length);

function bucketOf(values: Values, length: number, typedLength: number): Bucket | undefined {
  const { lexicon } = values.manifest.header;
  if (lexicon.length === 0) return undefined;
  // Only the values for words near the typed length have been fetched, and another would cost a round.
  const route = routeFor(lexicon, Math.min(Math.max(length, typedLength - MOST_EDITS), typedLength + MOST_EDITS));
  return values.get(lexicon[route][1], LEXICON)?.bucket(length);
}

/** Equal for two near words when one is the other with letters swapped. */
function letterSum(word: string): number {
  let sum = 0;
  for (let i = 0; i < word.length; i++) sum += word.charCodeAt(i) * word.charCodeAt(i);
  return sum;
}

/** Whether two words differ only in how often letters are repeated. */
function sameUndoubled(a: string, b: string): boolean {
  let i = 0;
  let j = 0;
  while (i < a.length && a[i] === b[j]) {
    const letter = a[i];
    while (a[i] === letter) i++;
    while (b[j] === letter) j++;
  }
  return i === a.length && j === b.length;
}

function costOf(typed: string, word: string, edits: number, logDocuments: number): number {
  let cost = edits - COMMONNESS * logDocuments;
  if (typed[0] !== word[0]) cost += OTHER_FIRST_LETTER;
  const slipped = typed.length === word.length ? letterSum(typed) === letterSum(word) : sameUndoubled(typed, word);
  if (slipped) cost -= COMMON_SLIP * edits;
  else if (word.length > typed.length) cost -= LETTER_LEFT_OUT;
  return cost;
}

/** What is left of `bits` when its lowest 0, 1 or 2 are cleared. */
function beyond(bits: number, cleared: number): number {
  const rest = bits & (bits - ((cleared + 1) >> 1));
  return rest & (rest - (cleared >> 1));
}

/** The next word from `from` on that lacks at most `lost` of the letters in `mask`, and has at most `gained` others. */
function nextAlike(masks: Int32Array, from: number, mask: number, lost: number, gained: number): number {
  let i = from;
  while (i < masks.length && (beyond(mask & ~masks[i], lost) | beyond(masks[i] & ~mask, gained)) !== 0) i++;
  return i;
}

/** The site's words within `most` edits of `typed`, likeliest first. */
export function nearWords(values: Values, typed: string, most: number): NearWord[] {
  const mask = letterMask(typed, 0, typed.length);
  const found: NearWord[] = [];
  for (let length = typed.length - most; length <= typed.length + most; length++) {
    const bucket = bucketOf(values, length, typed.length);
    if (!bucket) continue;
    const { masks, text } = bucket;
    // Edits spent on the difference in length cannot also swap a letter for another.
    const mostLost = most - Math.max(0, length - typed.length);
    const mostGained = most - Math.max(0, typed.length - length);
    for (let i = 0; ; i++) {
      i = nextAlike(masks, i, mask, mostLost, mostGained);
      if (i === masks.length) break;
      const edits = editDistance(typed, text, i * length, length, most);
      if (edits > most) continue;
      const word = text.slice(i * length, (i + 1) * length);
      found.push({ text: word, cost: costOf(typed, word, edits, bucket.logDocuments(i)) });
    }
  }
  return found.sort((a, b) => a.cost - b.cost);
}

/** The site's longer words whose start is one edit from `typed`, likeliest first. */
export function nearBeginnings(values: Values, typed: string): NearWord[] {
  if (typed.length < LEAST_UNFINISHED) return [];
  const mask = letterMask(typed, 0, typed.length);
  const found: NearWord[] = [];
  for (let length = typed.length + 1; length <= typed.length + MOST_UNTYPED; length++) {
    const bucket = bucketOf(values, length, typed.length);
    if (!bucket) continue;
    const { masks, text } = bucket;
    for (let i = 0; i < masks.length; i++) {
      if (beyond(mask & ~masks[i], 1) !== 0) continue;
      let near = false;
      for (let cut = typed.length - 1; !near && cut <= typed.length + 1; cut++) {
        near = editDistance(typed, text, i * length, cut, 1) <= 1;
      }
      if (!near) continue;
      const cost = 1 - COMMONNESS * bucket.logDocuments(i);
      found.push({ text: text.slice(i * length, (i + 1) * length), cost });
    }
  }
  return found.sort((a, b) => a.cost - b.cost);
}

/** The two of the site's words that `typed` runs together. Of several pairs, the one whose rarer word is commonest. */
export function splitInTwo(values: Values, typed: string): string[] | undefined {
  const commonness = (word: string): number => {
    const bucket = bucketOf(values, word.length, typed.length);
    const index = bucket?.indexOf(word) ?? -1;
    return bucket && index >= 0 ? bucket.logDocuments(index) : -1;
  };
  let best: string[] | undefined;
  for (let cut = 1, most = -1; cut < typed.length; cut++) {
    const halves = [typed.slice(0, cut), typed.slice(cut)];
    const least = Math.min(commonness(halves[0]), commonness(halves[1]));
    if (least > most) [best, most] = [halves, least];
  }
  return best;
}
