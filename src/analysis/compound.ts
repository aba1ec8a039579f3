import { CONTINUATION, type ShapedText } from './shape.ts';
import { type Token, tokenAt, type Word } from './word.ts';

/** How loosely two parts are joined. Each step gives a reading: `a`, `b`, `c_dE`; `a`, `b.c_dE`; `a/b.c_dE`. */
const Joint = { none: 0, case: 1, word: 2, member: 3, path: 4 } as const;

/** Past this many parts, a word is a hash or encoded data, and its changes of case mean nothing. */
const MOST_CASE_PARTS = 32;

interface Part {
  start: number;
  end: number;
  jointBefore: number;
}

const isLower = (character = ''): boolean => character >= 'a' && character <= 'z';
const isUpper = (character = ''): boolean => character >= 'A' && character <= 'Z';
const isDigit = (character = ''): boolean => character >= '0' && character <= '9';
const isLetter = (c: string): boolean => isLower(c) || isUpper(c) || isDigit(c) || c === CONTINUATION;

/** fetchLabel, HTTPServer and v2.1 break, but not URLs, IPv4 or H2O. */
function breaksAt(shape: string, at: number, partStart: number): boolean {
  const before = shape[at - 1];
  if (!isUpper(shape[at])) {
    return at === partStart + 1 && (before === 'v' || before === 'V') && /^\d+\.\d/.test(shape.slice(at, at + 12));
  }
  return isLower(before) || (isLower(shape[at + 1]) && (isDigit(before) || isLower(shape[at + 2])));
}

function jointAt(shape: string, at: number): number {
  const character = shape[at];
  if (character === '.' || (character === ':' && (shape[at + 1] === ':' || shape[at - 1] === ':'))) return Joint.member;
  return character === '_' || character === '-' || character === "'" ? Joint.word : Joint.path;
}

function findParts(shape: string, start: number, end: number): Part[] {
  const parts: Part[] = [];
  let joint: number = Joint.none;
  for (let at = start; at < end; ) {
    if (!isLetter(shape[at])) {
      joint = Math.max(joint, jointAt(shape, at++));
      continue;
    }
    const partStart = at++;
    const mayBreak = parts.length < MOST_CASE_PARTS;
    while (at < end && isLetter(shape[at]) && !(mayBreak && breaksAt(shape, at, partStart))) at++;
    parts.push({ start: partStart, end: at, jointBefore: parts.length === 0 ? Joint.none : joint });
    joint = Joint.case;
  }
  return parts;
}

/** The word from `start` to `end`, of which `bodyStart` to `bodyEnd` is left without signs such as `--` and `++`. */
export function compoundWord(shaped: ShapedText, start: number, bodyStart: number, bodyEnd: number, end: number): Word {
  const { shape } = shaped;
  const parts = findParts(shape, bodyStart, bodyEnd);
  let finer = parts.map((part, position) => tokenAt(shaped, part.start, part.end, position, 1));
  const readings = [finer];
  const tokens = [...finer];
  const added = (token: Token): Token => {
    tokens.splice(
      tokens.findIndex(({ position }) => position === token.position),
      0,
      token,
    );
    return token;
  };

  if (parts.length === 2 && shape[parts[0].end] === '-' && !isDigit(shape[parts[0].end - 1])) {
    // e-mail and UTF-8 are also written closed.
    const [left, right] = finer;
    const [text, written] = [left.text + right.text, left.written + right.written];
    readings.unshift([added({ text, written, start: left.start, end: right.end, position: 0, span: 2 })]);
  }

  let joints = 1 << Joint.word;
  for (const { jointBefore } of parts) joints |= 1 << jointBefore;
  for (let joint: number = Joint.case; joint <= Joint.path; joint++) {
    if ((joints & (1 << joint)) === 0) continue;
    const reading: Token[] = [];
    const tokenCount = tokens.length;
    for (let first = 0, last = 0; last < parts.length; last++) {
      if (last + 1 < parts.length && parts[last + 1].jointBefore <= joint) continue;
      let from = parts[first].start;
      let to = parts[last].end;
      while (joint >= Joint.word && from > bodyStart && shape[from - 1] === '_') from--;
      while (joint >= Joint.word && to < bodyEnd && shape[to] === '_') to++;
      const [tokenStart, tokenEnd] = [shaped.origins?.[from] ?? from, shaped.origins?.[to] ?? to];
      const known = finer.find((token) => token.start === tokenStart && token.end === tokenEnd);
      reading.push(known ?? added(tokenAt(shaped, from, to, first, last - first + 1)));
      first = last + 1;
    }
    if (tokens.length > tokenCount) readings.unshift(reading);
    finer = reading;
  }

  if (start < bodyStart || end > bodyEnd) readings.unshift([added(tokenAt(shaped, start, end, 0, parts.length))]);
  return { kind: 'word', whole: readings[0][0], readings, tokens };
}
