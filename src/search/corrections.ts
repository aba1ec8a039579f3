import { analyze } from '../analysis/analyze.ts';
import { editDistance } from '../analysis/edit-distance.ts';
import { isSpelledWord } from '../analysis/stemmers.ts';
import { smallestParts, type Token, type Word } from '../analysis/word.ts';
import { type Dictionary, peekFrequencies } from './dictionary.ts';
import { COMMONNESS, editsAllowed, type NearWord, nearBeginnings, nearWords } from './near-words.ts';
import type { QueryWord } from './parse-query.ts';
import { withApostrophe, withJoints, withSpace } from './run-together.ts';

export interface Correction {
  /** What to show in place of the typed word. */
  text: string;
  word: Word;
  /** 1 for the likeliest. */
  weight: number;
}

const MOST_CORRECTIONS = 3;
/** A candidate that costs at most this much more than the likeliest is searched too. */
const CLOSE_CALL = 0.3;
const LETTERS_BEFORE_DIGITS = /^[a-z]{4,}(?=\d[a-z\d]*$)/;

/** Keeps the typed capitals, so that a corrected name is cut into the same parts. */
function inCaseOf(typed: string, word: string): string {
  if (typed === typed.toLowerCase()) return word;
  return typed === typed.toUpperCase() ? word.toUpperCase() : word[0].toUpperCase() + word.slice(1);
}

function toCorrections(candidates: NearWord[]): Correction[] {
  return candidates
    .filter(({ cost }) => cost <= candidates[0].cost + CLOSE_CALL)
    .slice(0, MOST_CORRECTIONS)
    .map(({ text, cost }) => ({ text, word: analyze(text)[0], weight: 1 - (cost - candidates[0].cost) }));
}

const numbersIn = (text: string): string => text.replace(/\D+/g, ' ').trim();

/** A name that the site has, which differs from the typed one only after `prefix`. */
export function correctName(dictionary: Dictionary, { whole }: Word, prefix: string): Correction[] {
  const typed = whole.text;
  const most = editsAllowed(typed.length - prefix.length + 2);
  const found: NearWord[] = [];
  dictionary.scanNear(typed, prefix, (shard) => {
    if (Math.abs(shard.keyLength - typed.length) > most) return;
    const text = shard.key();
    const edits = editDistance(typed, text, 0, text.length, most);
    if (edits > most || numbersIn(text) !== numbersIn(typed)) return;
    found.push({ text, cost: edits - COMMONNESS * Math.log2(peekFrequencies(shard)[0]) });
  });
  return toCorrections(found.sort((a, b) => a.cost - b.cost)).slice(0, 1);
}

/** Chooses for a word of one part between its respellings and other readings of it. */
function correctWord(dictionary: Dictionary, word: Word, candidates: NearWord[]): Correction[] {
  const { whole } = word;
  const respelled = toCorrections(candidates);
  if (LETTERS_BEFORE_DIGITS.test(whole.text)) {
    const existing = respelled.filter((correction) => dictionary.list(correction.word.whole.text));
    return existing.length > 0 ? existing : correctName(dictionary, word, whole.text[0]);
  }
  const contracted = withApostrophe(dictionary, whole);
  if (contracted) return [contracted];
  const likeliest = respelled[0]?.word.whole.text ?? '';
  const isSlip = editDistance(whole.text, likeliest, 0, likeliest.length, 1) <= 1;
  if (isSlip || !isSpelledWord(whole.text) || editsAllowed(whole.text.length) === 0) return respelled;
  const parted = withJoints(dictionary, whole) ?? withSpace(dictionary, whole, likeliest !== '');
  return parted ? [parted] : respelled;
}

/** What a word may have been meant as, given the parts of it that the site lacks. */
export function correctParts(dictionary: Dictionary, query: string, typed: QueryWord, unknown: Token[]): Correction[] {
  const { values } = dictionary;
  const { whole } = typed.word;
  const parts = smallestParts(typed.word);
  const near = (token: Token): NearWord[] => {
    // The lexicon has no word with digits, so the letters before them are corrected, as in sqlite3.
    const letters = LETTERS_BEFORE_DIGITS.exec(token.text)?.[0];
    if (letters) {
      const found = nearWords(values, letters, editsAllowed(letters.length));
      if (found.some(({ text }) => text === letters)) return [];
      return found.map(({ text, cost }) => ({ text: text + token.text.slice(letters.length), cost }));
    }
    if (!isSpelledWord(token.text)) return [];
    // The other parts of a name vouch for a correction, so a short part may have one too.
    const found = nearWords(values, token.text, editsAllowed(token.text.length + (token === whole ? 0 : 1)));
    const mayGoOn = typed.unfinished && token.end === whole.end;
    return found.length === 0 && mayGoOn ? nearBeginnings(values, token.text) : found;
  };
  const respell = (text: string, token: Token, word: string): string => {
    const [start, end] = [token.start - whole.start, token.end - whole.start];
    return text.slice(0, start) + inCaseOf(text.slice(start, end), word) + text.slice(end);
  };

  const written = query.slice(whole.start, whole.end);
  const [first, ...others] = unknown;
  // A slip may have moved a capital, and with it a cut, so the letters around the part are also tried as one word.
  const uncut = (): Correction[] => {
    const around = typed.word.tokens.find(
      ({ text, span, start, end }) => span > 1 && start <= first.start && end >= first.end && isSpelledWord(text),
    );
    if (!around) return [];
    return toCorrections(near(around).map(({ text, cost }) => ({ text: respell(written, around, text), cost })));
  };

  let text = written;
  for (const token of others.reverse()) {
    const [best] = near(token);
    if (!best) return uncut();
    text = respell(text, token, best.text);
  }
  const candidates = near(first).map(({ text: word, cost }) => ({ text: respell(text, first, word), cost }));
  if (parts.length === 1) return correctWord(dictionary, typed.word, candidates);

  const lead = whole.text.slice(0, first.start - whole.start);
  const named = lead.length >= 2 ? correctName(dictionary, typed.word, lead) : [];
  if (named.length > 0) {
    const spelled = candidates.find((candidate) => candidate.text.toLowerCase() === named[0].text);
    return spelled ? toCorrections([spelled]) : named;
  }
  const likely = candidates.slice(0, MOST_CORRECTIONS).flatMap((candidate) => toCorrections([candidate]));
  const existing = likely.find(({ word }) => dictionary.list(word.whole.text));
  if (existing) return [existing];
  const closed = uncut();
  return closed.length > 0 ? closed : likely.slice(0, 1);
}
