import { analyzeChunk, chunkEnd, tokensOf } from '../analysis/analyze.ts';
import { sharedLength } from '../format/dictionary.ts';
import type { Group } from '../ranking/terms.ts';

export interface Mark {
  start: number;
  end: number;
  /** Which of the query's terms it is. */
  term: number;
}

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };
const NEEDS_ESCAPE = /[&<>"']/;

const escapeHtml = (text: string): string =>
  NEEDS_ESCAPE.test(text) ? text.replace(/[&<>"']/g, (character) => ESCAPES[character]) : text;

/** Where a term may lie without being spelt as it is indexed: in folded letters, or closed over a hyphen. */
const RESPELT = /[\u0080-\u2017\u2020-\uffff]|[a-z][-\u2019][a-z\d]/g;

/** Finds the words that the query matched, by running the analyzer on just the chunks that can hold one. */
export class Highlighter {
  /** A part is one of several terms that count only together. */
  private readonly forms = new Map<string, { term: number; isPart: boolean }>();
  private readonly needles: string[] = [];

  constructor(groups: Group[]) {
    let term = 0;
    for (const { terms } of groups) {
      for (const { forms } of terms) {
        let common = forms[0].text;
        for (const { text } of forms) {
          if (!this.forms.has(text) || terms.length === 1) {
            this.forms.set(text, { term: this.forms.get(text)?.term ?? term, isPart: terms.length > 1 });
          }
          common = common.slice(0, sharedLength(common, text));
        }
        for (const needle of common ? [common] : forms.map(({ text }) => text)) {
          if (!this.needles.some((known) => needle.includes(known))) this.needles.push(needle);
        }
        term++;
      }
    }
  }

  /** In order, and not overlapping. */
  find(text: string): Mark[] {
    const marks: Mark[] = [];
    const parts: Mark[] = [];
    let end = 0;
    for (const at of this.suspects(text)) {
      if (at < end) continue;
      const start = text.lastIndexOf(' ', at) + 1;
      end = chunkEnd(text, at);
      for (const word of analyzeChunk(text.slice(start, end))) {
        for (const token of tokensOf(word)) {
          const form = this.forms.get(token.text);
          if (form)
            (form.isPart ? parts : marks).push({ start: start + token.start, end: start + token.end, term: form.term });
        }
      }
    }
    // The "pg" of pg_restore is no match for pg_dump, so a part needs another beside it, unless that leaves nothing.
    const touches = (a?: Mark, b?: Mark): boolean => !!a && !!b && b.start <= a.end + 2;
    const joined = parts.filter((part, i) => touches(parts[i - 1], part) || touches(part, parts[i + 1]));
    return merged(marks.concat(marks.length + joined.length > 0 ? joined : parts));
  }

  /** The text from `from` to `to` as HTML. */
  static render(text: string, marks: Mark[], from = 0, to = text.length): string {
    let html = '';
    let at = from;
    for (const { start, end } of marks) {
      if (end <= from || start >= to) continue;
      const [open, close] = [Math.max(start, from), Math.min(end, to)];
      html += `${escapeHtml(text.slice(at, open))}<mark>${escapeHtml(text.slice(open, close))}</mark>`;
      at = close;
    }
    return html + escapeHtml(text.slice(at, to));
  }

  private suspects(text: string): number[] {
    const found: number[] = [];
    if (this.needles.length === 0) return found;
    // This is the one letter whose lower case is longer.
    const lower = text.replaceAll('İ', 'ı').toLowerCase();
    for (const needle of this.needles) {
      for (let at = lower.indexOf(needle); at >= 0; at = lower.indexOf(needle, at + 1)) found.push(at);
    }
    while (RESPELT.test(lower)) found.push(RESPELT.lastIndex - 1);
    return found.length > 1 ? found.sort((a, b) => a - b) : found;
  }
}

function merged(marks: Mark[]): Mark[] {
  if (marks.length < 2) return marks;
  const result: Mark[] = [];
  for (const mark of marks.sort((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && mark.start <= last.end) last.end = Math.max(last.end, mark.end);
    else result.push(mark);
  }
  return result;
}
