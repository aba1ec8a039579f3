import { analyzeChunk } from '../analysis/analyze.ts';
import { chunkEnd, isBreak } from '../analysis/chunks.ts';
import { sharedLength } from '../format/dictionary.ts';
import type { Form, Group } from '../ranking/terms.ts';

export interface Mark {
  start: number;
  end: number;
  /** Which of the query's terms it is. */
  term: number;
  /** It is one of several terms that count only together. */
  isPart: boolean;
}

/** Finds the words that the query matched, by running the analyzer on just the chunks that can hold one. */
export class Highlighter {
  private readonly forms = new Map<string, Pick<Mark, 'term' | 'isPart'>>();
  /** What the forms start with, and a bit for the first character of each. */
  private readonly needles: string[] = [];
  private firstCharacters = 0;
  /** The same few chunks turn up in every hit. */
  private readonly marksByChunk = new Map<string, Mark[]>();

  constructor(clauses: Group[][]) {
    for (const groups of clauses) {
      for (const { terms } of groups) for (const { forms } of terms) this.addTerm(forms, terms.length > 1);
    }
  }

  private addTerm(forms: Form[], isPart: boolean): void {
    const term = this.forms.size;
    let common = forms[0].text;
    for (const { text } of forms) {
      const known = this.forms.get(text);
      if (known) known.isPart &&= isPart;
      else this.forms.set(text, { term, isPart });
      common = common.slice(0, sharedLength(common, text));
    }
    for (const needle of common ? [common] : forms.map(({ text }) => text)) {
      if (this.needles.some((known) => needle.startsWith(known))) continue;
      this.needles.push(needle);
      this.firstCharacters |= 1 << needle.charCodeAt(0);
    }
  }

  /** In order, and not overlapping. */
  find(text: string): Mark[] {
    const found: Mark[] = [];
    const { firstCharacters } = this;
    for (let at = 0, start = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (isBreak(code)) {
        start = at + 1;
      } else if (code > 127 ? !isApostrophe(code) : (firstCharacters >>> code) & 1 && this.hasNeedleAt(text, at)) {
        at = chunkEnd(text, at) - 1;
        for (const mark of this.marksIn(text.slice(start, at + 1))) {
          found.push({ start: start + mark.start, end: start + mark.end, term: mark.term, isPart: mark.isPart });
        }
      }
    }
    // The "pg" of pg_restore is no match for pg_dump, so a part needs a neighbour, unless that leaves nothing.
    const kept = found.filter((mark, i) => !mark.isPart || touches(found, i) || touches(found, i + 1));
    return merged(kept.length > 0 ? kept : found);
  }

  private hasNeedleAt(text: string, start: number): boolean {
    for (const needle of this.needles) {
      let matched = 0;
      for (let at = start; matched < needle.length && at < text.length; at++) {
        const code = text.charCodeAt(at);
        const wanted = needle.charCodeAt(matched);
        if (code > 127) return true;
        // A hyphen may be closed over, as e-mail is by email.
        if ((code | LOWER_CASE_BIT) === (wanted | LOWER_CASE_BIT)) matched++;
        else if (code !== HYPHEN || matched === 0) break;
      }
      if (matched === needle.length) return true;
    }
    return false;
  }

  private marksIn(chunk: string): Mark[] {
    let marks = this.marksByChunk.get(chunk);
    if (marks) return marks;
    marks = [];
    for (const { tokens } of analyzeChunk(chunk)) {
      for (const { text, start, end } of tokens) {
        const form = this.forms.get(text);
        if (form) marks.push({ start, end, term: form.term, isPart: form.isPart });
      }
    }
    this.marksByChunk.set(chunk, marks);
    return marks;
  }
}

const LOWER_CASE_BIT = 32;
const HYPHEN = 45;

/** Any other character beyond ASCII may fold into a letter of the query. */
const isApostrophe = (code: number): boolean => code === 0x2018 || code === 0x2019;

/** Whether a mark is next to the one before it. */
const touches = (marks: Mark[], i: number): boolean =>
  i > 0 && i < marks.length && marks[i].start <= marks[i - 1].end + 2;

function merged(marks: Mark[]): Mark[] {
  const result: Mark[] = [];
  for (const mark of marks) {
    const last = result.at(-1);
    if (!last || mark.start > last.end) {
      result.push(mark);
      continue;
    }
    last.start = Math.min(last.start, mark.start);
    last.end = Math.max(last.end, mark.end);
  }
  return result;
}
