import { analyzeChunk } from '../analysis/analyze.ts';
import { chunkEnd, isBreak } from '../analysis/chunks.ts';
import { foldUnit, IRREGULAR } from '../analysis/fold-unit.ts';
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
    let anyPart = false;
    for (let at = this.nextCandidate(text, 0); at < text.length; at = this.nextCandidate(text, at)) {
      let start = at;
      while (start > 0 && !isBreak(text.charCodeAt(start - 1))) start--;
      at = chunkEnd(text, at);
      for (const { start: from, end, term, isPart } of this.marksIn(text.slice(start, at))) {
        found.push({ start: start + from, end: start + end, term, isPart });
        anyPart ||= isPart;
      }
    }
    // The "pg" of pg_restore is no match for pg_dump, so a part needs a neighbour, unless that leaves nothing.
    const kept = anyPart ? found.filter((mark, i) => !mark.isPart || touches(found, i) || touches(found, i + 1)) : [];
    return merged(kept.length > 0 ? kept : found);
  }

  /** The next place from which a token may match, or the end. */
  private nextCandidate(text: string, from: number): number {
    const { firstCharacters } = this;
    const letters = ASCII_LETTERS;
    let before = 0;
    for (let at = from; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code < 128) {
        // No token starts at a small letter that follows a letter. This has no branches, which would be mispredicted.
        const kind = letters[code];
        const mayStart = (firstCharacters >> code) & ~((kind >> 1) & before) & 1;
        before = kind;
        if (mayStart === 0) continue;
      } else {
        before = 0;
        const unit = foldUnit(code);
        if (unit !== IRREGULAR && ((firstCharacters >> unit) & 1) === 0) continue;
      }
      if (!isBreak(code) && this.hasNeedleAt(text, at)) return at;
    }
    return text.length;
  }

  private hasNeedleAt(text: string, start: number): boolean {
    const { needles } = this;
    for (let i = 0; i < needles.length; i++) {
      const needle = needles[i];
      let matched = 0;
      for (let at = start; matched < needle.length && at < text.length; at++) {
        const unit = foldUnit(text.charCodeAt(at));
        if (unit === IRREGULAR) return true;
        // A hyphen may be closed over, as e-mail is by email.
        if (unit === needle.charCodeAt(matched)) matched++;
        else if (unit !== HYPHEN || matched === 0) break;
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

const HYPHEN = 45;
/** 1 for a capital, 3 for a small letter. */
const ASCII_LETTERS = new Uint8Array(128).fill(1, 65, 91).fill(3, 97, 123);

/** Whether a mark is next to the one before it. */
const touches = (marks: Mark[], i: number): boolean =>
  i > 0 && i < marks.length && marks[i].start <= marks[i - 1].end + 2;

function merged(marks: Mark[]): Mark[] {
  if (marks.length < 2) return marks;
  const result: Mark[] = [];
  for (const mark of marks) {
    const last = result.length > 0 ? result[result.length - 1] : undefined;
    if (!last || mark.start > last.end) {
      result.push(mark);
      continue;
    }
    last.start = Math.min(last.start, mark.start);
    last.end = Math.max(last.end, mark.end);
  }
  return result;
}
