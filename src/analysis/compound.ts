import { CONTINUATION, type ShapedText } from './shape.ts';
import { type Token, tokenAt, type Word } from './word.ts';

/** How loosely two parts are joined. Each step gives a reading: `a/b.c_dE`; `a`, `b.c_dE`; `a`, `b`, `c_dE`; … */
const Joint = { case: 1, word: 2, member: 3, path: 4 } as const;

/** Past this, a word is a hash or encoded data, and its changes of case mean nothing. */
const LONGEST_CAMEL_CASE = 80;

interface Part {
  start: number;
  end: number;
  jointBefore: number;
}

const LETTERS = new RegExp(`[A-Za-z0-9${CONTINUATION}]+`, 'g');
// fetchLabel, HTTPServer and v2.1, but not URLs, IPv4 or H2O.
const CASE_BREAK = /[a-z](?=[A-Z])|[A-Z](?=[A-Z][a-z]{2})|\d(?=[A-Z][a-z])|^[vV](?=\d+$)/g;

function jointOf(separator: string): number {
  if (separator.includes('.') || separator.includes('::')) return Joint.member;
  return /[/:@\\]/.test(separator) ? Joint.path : Joint.word;
}

function findParts(shape: string, start: number, end: number): Part[] {
  const parts: Part[] = [];
  const body = shape.slice(start, end);
  LETTERS.lastIndex = 0;
  for (let letters = LETTERS.exec(body); letters; letters = LETTERS.exec(body)) {
    const at = start + letters.index;
    const lettersEnd = at + letters[0].length;
    let part = { start: at, end: lettersEnd, jointBefore: jointOf(shape.slice(parts.at(-1)?.end ?? at, at)) };
    parts.push(part);
    if (letters[0].length > LONGEST_CAMEL_CASE) continue;
    for (let cut = CASE_BREAK.exec(letters[0]); cut; cut = CASE_BREAK.exec(letters[0])) {
      const isVersion = letters[0].charCodeAt(cut.index + 1) <= 57;
      if (isVersion && shape[lettersEnd] !== '.') continue;
      part.end = at + cut.index + 1;
      part = { start: part.end, end: lettersEnd, jointBefore: Joint.case };
      parts.push(part);
    }
  }
  return parts;
}

/** The word from `start` to `end`, of which `bodyStart` to `bodyEnd` is left without signs such as `--` and `++`. */
export function compoundWord(shaped: ShapedText, start: number, bodyStart: number, bodyEnd: number, end: number): Word {
  const { shape } = shaped;
  const parts = findParts(shape, bodyStart, bodyEnd);
  let finer = parts.map((part, position) => tokenAt(shaped, part.start, part.end, position, 1));
  const readings = [finer];

  if (parts.length === 2 && shape[parts[0].end] === '-' && shape.charCodeAt(parts[0].end - 1) > 57) {
    // e-mail and UTF-8 are also written closed.
    const [left, right] = finer;
    const closed = { text: left.text + right.text, written: left.written + right.written };
    readings.unshift([{ ...left, ...closed, end: right.end, span: 2 }]);
  }

  for (let joint: number = Joint.case; joint <= Joint.path; joint++) {
    if (joint !== Joint.word && !parts.some((part) => part.jointBefore === joint)) continue;
    const reading: Token[] = [];
    for (let first = 0, last = 0; last < parts.length; last++) {
      if (last + 1 < parts.length && parts[last + 1].jointBefore <= joint) continue;
      let from = parts[first].start;
      let to = parts[last].end;
      while (joint >= Joint.word && from > bodyStart && shape[from - 1] === '_') from--;
      while (joint >= Joint.word && to < bodyEnd && shape[to] === '_') to++;
      const token = tokenAt(shaped, from, to, first, last - first + 1);
      reading.push(finer.find((known) => known.position === first && known.text === token.text) ?? token);
      first = last + 1;
    }
    if (reading.some((token, i) => token !== finer[i])) readings.unshift(reading);
    finer = reading;
  }

  const signed = start < bodyStart || end > bodyEnd;
  if (signed) readings.unshift([tokenAt(shaped, start, end, 0, parts.length)]);
  return { kind: 'word', whole: readings[0][0], readings };
}
