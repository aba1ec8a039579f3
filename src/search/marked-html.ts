import type { Mark } from './highlighter.ts';

const ESCAPES: (string | undefined)[] = Array.from({ length: 63 }, () => undefined);
for (const [character, entity] of Object.entries({
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
})) {
  ESCAPES[character.charCodeAt(0)] = entity;
}

function escaped(text: string, from: number, to: number): string {
  let html = '';
  let copied = from;
  for (let at = from; at < to; at++) {
    const code = text.charCodeAt(at);
    if (code >= ESCAPES.length || ESCAPES[code] === undefined) continue;
    html += text.slice(copied, at) + ESCAPES[code];
    copied = at + 1;
  }
  return html + text.slice(copied, to);
}

/** The text from `from` to `to` as HTML, in which everything but `<mark>` is escaped. */
export function markedHtml(text: string, marks: Mark[], from = 0, to = text.length): string {
  let html = '';
  let at = from;
  for (const { start, end } of marks) {
    if (end <= at || start >= to) continue;
    const open = Math.max(start, at);
    html += `${escaped(text, at, open)}<mark>${escaped(text, open, Math.min(end, to))}</mark>`;
    at = Math.min(end, to);
  }
  return html + escaped(text, at, to);
}
