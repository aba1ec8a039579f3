import type { Mark } from './highlighter.ts';

const UNSAFE = /[&<>"']/;
const EVERY_UNSAFE = new RegExp(UNSAFE, 'g');
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

const escaped = (text: string): string => text.replace(EVERY_UNSAFE, (character) => ENTITIES[character]);

/** The text from `from` to `to` as HTML, in which everything but `<mark>` is escaped. */
export function markedHtml(text: string, marks: Mark[], from = 0, to = text.length): string {
  // Most text has nothing to escape, and one look at all of it is quicker than one at each piece.
  const isSafe = !UNSAFE.test(text.slice(from, to));
  const piece = (start: number, end: number): string =>
    isSafe ? text.slice(start, end) : escaped(text.slice(start, end));
  let html = '';
  let at = from;
  for (const { start, end } of marks) {
    if (end <= at || start >= to) continue;
    const open = Math.max(start, at);
    html += `${piece(at, open)}<mark>${piece(open, Math.min(end, to))}</mark>`;
    at = Math.min(end, to);
  }
  return html + piece(at, to);
}
