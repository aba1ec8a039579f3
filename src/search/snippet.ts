import { widened } from '../format/narrow-text.ts';
import { STRIDE_MARK } from '../format/passages.ts';
import type { Mark } from './highlighter.ts';
import { markedHtml } from './marked-html.ts';

const LENGTH = 180;
/** How much may come before the first mark. A search box shows a line or two, so it must come early. */
const LEAD = 40;
/** The stride that the index named, the one before it and the two after. */
const STRIDES_READ = 4;
/** A stride can be one enormous word. */
const MOST_READ = 1200;
const LONGEST_WORD = 24;

export interface Excerpt {
  text: string;
  moreBefore: boolean;
  moreAfter: boolean;
}

/** Both ends of a long stride. The second starts at a space, which no escape or surrogate pair spans. */
function abridged(text: string, start: number, end: number): string {
  const head = widened(text.slice(start, start + MOST_READ / 2));
  const tail = text.slice(end - MOST_READ / 2, end);
  const space = tail.indexOf(' ');
  return `${head.slice(0, wholeCharacter(head, head.length - 1))}…${space < 0 ? ' ' : tail.slice(space)}`;
}

/** The text around a stride of a section. `continued` says that the section started in an earlier value. */
export function excerptAt(sectionText: string, stride: number, continued: boolean): Excerpt {
  let start = 0;
  for (let left = stride - 1; left > 0; left--) start = sectionText.indexOf(STRIDE_MARK, start) + 1;
  const strides: string[] = [];
  let at = start;
  for (let left = STRIDES_READ; left > 0 && at < sectionText.length; left--) {
    const mark = sectionText.indexOf(STRIDE_MARK, at);
    const end = mark < 0 ? sectionText.length : mark;
    strides.push(end > at + MOST_READ ? abridged(sectionText, at, end) : sectionText.slice(at, end));
    at = end + 1;
  }
  // Joining gives a flat string, which is quicker to scan than the rope that + would give.
  return { text: widened(strides.join('')), moreBefore: continued || start > 0, moreAfter: at < sectionText.length };
}

/** The mark from which a snippet would show the most terms, and then the most closely. */
function bestOpening(marks: Mark[]): number {
  let best = 0;
  let most = 0;
  for (let first = 0; first < marks.length; first++) {
    let terms = 0;
    let worth = 0;
    for (let i = first; i < marks.length && marks[i].end <= marks[first].start + LENGTH - LEAD; i++) {
      const bit = 1 << marks[i].term;
      if (terms & bit) continue;
      terms |= bit;
      worth += i > first && marks[i].start <= marks[i - 1].end + 1 ? 1.5 : 1;
    }
    if (worth <= most) continue;
    most = worth;
    best = marks[first].start;
  }
  return most > 0 ? best : (marks[0]?.start ?? 0);
}

function startFor(text: string, opening: number, moreBefore: boolean): number {
  if (opening <= LEAD * 1.5 && !moreBefore) return 0;
  const from = Math.max(0, opening - LEAD);
  for (let at = opening; at >= from; at--) if (text[at] === '.' && text[at + 1] === ' ') return at + 2;
  const space = text.indexOf(' ', from);
  return space >= 0 && space < opening ? space + 1 : wholeCharacter(text, from);
}

function endFor(text: string, start: number): number {
  const end = start + LENGTH;
  if (end >= text.length) return text.length;
  for (let at = end; at > end - LONGEST_WORD; at--) if (text[at] === ' ') return at;
  return wholeCharacter(text, end);
}

const wholeCharacter = (text: string, at: number): number => ((text.charCodeAt(at) & 0xfc00) === 0xdc00 ? at - 1 : at);

export function renderSnippet({ text, moreBefore, moreAfter }: Excerpt, marks: Mark[]): string {
  const start = startFor(text, bestOpening(marks), moreBefore);
  const end = endFor(text, start);
  const opensSentence = start === 0 ? !moreBefore : text[start - 2] === '.';
  const html = markedHtml(text, marks, start, text[end - 1] === ' ' ? end - 1 : end);
  return (opensSentence ? '' : '… ') + html + (moreAfter || end < text.length ? ' …' : '');
}
