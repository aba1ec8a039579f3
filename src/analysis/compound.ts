import { CONTINUATION, type ShapedText } from './shape.ts';
import { type Token, tokenAt, type Word } from './word.ts';

/** How loosely two parts are joined. Each step gives a reading: `a`, `b`, `c_dE`; `a`, `b.c_dE`; `a/b.c_dE`. */
enum Joint {
  none,
  case,
  word,
  member,
  path,
}

/** Past this many parts, a word is a hash or encoded data, and its changes of case mean nothing. */
const MOST_CASE_PARTS = 32;

interface Part {
  start: number;
  end: number;
  jointBefore: Joint;
}

const isLower = (code: number): boolean => code >= 0x61 && code <= 0x7a;
const isUpper = (code: number): boolean => code >= 0x41 && code <= 0x5a;
const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;
const isLetter = (code: number): boolean =>
  isLower(code) || isUpper(code) || isDigit(code) || code === CONTINUATION.charCodeAt(0);
const isLowerAt = (shape: string, at: number): boolean => at < shape.length && isLower(shape.charCodeAt(at));

/** fetchLabel, HTTPServer and v2.1 break, but not URLs, IPv4 or H2O. */
function breaksAt(shape: string, at: number, partStart: number): boolean {
  if (!isUpper(shape.charCodeAt(at))) {
    return (
      at === partStart + 1 &&
      (shape[partStart] === 'v' || shape[partStart] === 'V') &&
      /^\d+\.\d/.test(shape.slice(at, at + 12))
    );
  }
  const before = shape.charCodeAt(at - 1);
  return isLower(before) || (isLowerAt(shape, at + 1) && (isDigit(before) || isLowerAt(shape, at + 2)));
}

function jointAt(shape: string, at: number): Joint {
  const character = shape[at];
  if (character === '.' || (character === ':' && (shape[at + 1] === ':' || shape[at - 1] === ':'))) return Joint.member;
  return character === '_' || character === '-' || character === "'" ? Joint.word : Joint.path;
}

function findParts(shape: string, start: number, end: number): Part[] {
  const parts: Part[] = [];
  let joint = Joint.none;
  for (let at = start; at < end; ) {
    if (!isLetter(shape.charCodeAt(at))) {
      joint = Math.max(joint, jointAt(shape, at++));
      continue;
    }
    const partStart = at++;
    const mayBreak = parts.length < MOST_CASE_PARTS;
    while (at < end && isLetter(shape.charCodeAt(at)) && !(mayBreak && breaksAt(shape, at, partStart))) at++;
    parts.push({ start: partStart, end: at, jointBefore: parts.length === 0 ? Joint.none : joint });
    joint = Joint.case;
  }
  return parts;
}

/** Puts a token before the others that start at its position, which are all shorter. */
function insert(tokens: Token[], token: Token): Token {
  let at = tokens.push(token) - 1;
  for (; at > 0 && tokens[at - 1].position >= token.position; at--) tokens[at] = tokens[at - 1];
  tokens[at] = token;
  return token;
}

function findToken(tokens: Token[], start: number, end: number): Token | undefined {
  for (const token of tokens) if (token.start === start && token.end === end) return token;
  return undefined;
}

/** The word from `start` to `end`, of which `bodyStart` to `bodyEnd` is left without signs such as `--` and `++`. */
export function compoundWord(shaped: ShapedText, start: number, bodyStart: number, bodyEnd: number, end: number): Word {
  const { shape, origins } = shaped;
  const parts = findParts(shape, bodyStart, bodyEnd);
  let finer: Token[] = [];
  let joints = 1 << Joint.word;
  for (const part of parts) {
    finer.push(tokenAt(shaped, part.start, part.end, finer.length, 1));
    joints |= 1 << part.jointBefore;
  }
  const tokens = finer.slice();
  const finestFirst = [finer];

  if (parts.length === 2 && shape[parts[0].end] === '-' && !isDigit(shape.charCodeAt(parts[0].end - 1))) {
    // e-mail and UTF-8 are also written closed.
    const closed = tokenAt(shaped, parts[0].start, parts[1].end, 0, 2);
    closed.text = finer[0].text + finer[1].text;
    closed.written = finer[0].written + finer[1].written;
    finestFirst.push([insert(tokens, closed)]);
  }

  for (let joint = Joint.case; joint <= Joint.path; joint++) {
    if ((joints & (1 << joint)) === 0) continue;
    const reading: Token[] = [];
    const tokenCount = tokens.length;
    for (let first = 0, last = 0; last < parts.length; last++) {
      if (last + 1 < parts.length && parts[last + 1].jointBefore <= joint) continue;
      let from = parts[first].start;
      let to = parts[last].end;
      while (joint >= Joint.word && from > bodyStart && shape[from - 1] === '_') from--;
      while (joint >= Joint.word && to < bodyEnd && shape[to] === '_') to++;
      const known = origins ? findToken(finer, origins[from], origins[to]) : findToken(finer, from, to);
      reading.push(known ?? insert(tokens, tokenAt(shaped, from, to, first, last - first + 1)));
      first = last + 1;
    }
    if (tokens.length > tokenCount) finestFirst.push(reading);
    finer = reading;
  }

  if (start < bodyStart || end > bodyEnd)
    finestFirst.push([insert(tokens, tokenAt(shaped, start, end, 0, parts.length))]);
  const readings = finestFirst.reverse();
  return { kind: 'word', whole: readings[0][0], readings, tokens };
}
