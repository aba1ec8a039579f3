import { chunkEnd, chunkStart } from './chunks.ts';
import { compoundWord } from './compound.ts';
import { CONTINUATION, type ShapedText, SYMBOL, shapeText, UNSPACED } from './shape.ts';
import { caselessTokenAt, type Token, tokenAt, type Word, wordOfOne } from './word.ts';

const ALNUM = `A-Za-z0-9${CONTINUATION}`;
const LETTERS = `[A-Za-z0-9][${ALNUM}]*`;
// Every repeat of a group is bounded, so that no input makes a pattern backtrack far.
const SIGN_BEFORE = `(?<![${ALNUM}.-])(?:--?|[.$@#%:\\\\])(?=[A-Za-z_])`;
const JOINT = `_{0,3}(?:::|[./:@\\\\])_{0,3}|_{1,3}|-|'(?![sS](?![${ALNUM}]))`;
const BODY = `_{0,3}${LETTERS}(?:(?:${JOINT})${LETTERS}){0,23}_{0,3}`;
const SIGN_AFTER = `\\+\\+|[+#](?![${ALNUM}])`;
const POSSESSIVE = `'[sS](?![${ALNUM}])`;
const OPERATOR = '(?:(?!(?<=[|/=*])(?:--?|\\.)[A-Za-z])[-!#$%&*+./:<=>?@\\\\^|~]){1,80}';
const PIECE = new RegExp(
  `(${SIGN_BEFORE})?(${BODY})(${SIGN_AFTER})?(?:${POSSESSIVE})?` +
    `|(${UNSPACED}[${UNSPACED}${CONTINUATION}]*)|(${SYMBOL}${CONTINUATION}*)|${OPERATOR}`,
  'g',
);
const PLAIN_WORD = /^(?:[A-Za-z][a-z]*|[A-Z]+|\d+)$/;
const HAS_LETTERS = new RegExp(`[${ALNUM}${UNSPACED}]`);
const LONGEST_OPERATOR = 4;

/** Pairs of characters stand in for words, which needs no dictionary and so no particular ICU version. */
function runWord(shaped: ShapedText, start: number, end: number): Word {
  const cuts: number[] = [];
  for (let at = start; at < end; at++) if (shaped.shape[at] === UNSPACED) cuts.push(at);
  const count = cuts.length;
  cuts.push(end);
  const grams = (size: number): Token[] =>
    cuts.slice(size).map((cut, position) => caselessTokenAt(shaped, cuts[position], cut, position, size));
  if (count === 1) return wordOfOne('run', grams(1)[0]);
  const [pairs, characters] = [grams(2), grams(1)];
  const tokens: Token[] = [];
  for (let i = 0; i < pairs.length; i++) tokens.push(pairs[i], characters[i]);
  tokens.push(characters[count - 1]);
  return { kind: 'run', whole: caselessTokenAt(shaped, start, end, 0, count), readings: [pairs, characters], tokens };
}

/** The operator in a run of symbols, or nothing where they are punctuation or a drawn line. */
function operatorIn(shape: string, start: number, symbols: string, standsAlone: boolean): string {
  const end = start + symbols.length;
  if (/^[.?!:]+$/.test(symbols)) {
    const endsSentence = HAS_LETTERS.test(shape[start - 1] ?? '') && !HAS_LETTERS.test(shape[end] ?? '');
    if (endsSentence || symbols === '.') return '';
  }
  const stopFollows = end === shape.length && /[^.?:][.:]$|\?\?[.:]$/.test(symbols);
  const operator = stopFollows ? symbols.slice(0, -1) : symbols;
  return operator.length > LONGEST_OPERATOR || (operator.length === 1 && !standsAlone) ? '' : operator;
}

/** Cuts a chunk into words. The result depends on nothing else, so callers may remember it. */
export function analyzeChunk(chunk: string): Word[] {
  const shaped = shapeText(chunk);
  if (PLAIN_WORD.test(chunk)) return [wordOfOne('word', tokenAt(shaped, 0, chunk.length, 0, 1))];
  const standsAlone = !HAS_LETTERS.test(shaped.shape);
  const words: Word[] = [];
  PIECE.lastIndex = 0;
  for (let piece = PIECE.exec(shaped.shape); piece; piece = PIECE.exec(shaped.shape)) {
    const [matched, before = '', body, after = '', run, symbol] = piece;
    const start = piece.index;
    if (body) {
      const bodyStart = start + before.length;
      const bodyEnd = bodyStart + body.length;
      if (!before && !after && PLAIN_WORD.test(body)) {
        words.push(wordOfOne('word', tokenAt(shaped, start, bodyEnd, 0, 1)));
      } else {
        words.push(compoundWord(shaped, start, bodyStart, bodyEnd, bodyEnd + after.length));
      }
    } else if (run) {
      words.push(runWord(shaped, start, start + run.length));
    } else {
      const operator = symbol ?? operatorIn(shaped.shape, start, matched, standsAlone);
      if (operator) words.push(wordOfOne('operator', tokenAt(shaped, start, start + operator.length, 0, 0)));
    }
  }
  return words;
}

/** The words of any text. The offsets of their tokens count from the start of `text`. */
export function analyze(text: string): Word[] {
  const words: Word[] = [];
  for (let start = chunkStart(text, 0); start < text.length; ) {
    const end = chunkEnd(text, start);
    for (const word of analyzeChunk(text.slice(start, end))) {
      if (start > 0) moveWord(word, start);
      words.push(word);
    }
    start = chunkStart(text, end);
  }
  return words;
}

function moveWord({ whole, tokens }: Word, by: number): void {
  for (const token of tokens.includes(whole) ? tokens : [whole, ...tokens]) {
    token.start += by;
    token.end += by;
  }
}
