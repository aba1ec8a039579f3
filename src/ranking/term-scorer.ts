import { lowestField } from '../format/frequencies.ts';
import { END, PostingCursor } from '../format/postings/cursor.ts';
import { MAX_FIELDS } from '../format/settings.ts';
import type { DocumentSet } from './document-set.ts';
import type { Explanation } from './explanation.ts';
import type { Term } from './terms.ts';
import { WINDOW, type WindowScores } from './window.ts';

// Scratch space. Ranking never waits, so one query at a time uses it. A cell is a field of a slot.
const cellTfs = new Float64Array(MAX_FIELDS * WINDOW);
const cellLengths = new Int32Array(MAX_FIELDS * WINDOW);
const touchedCells = new Int32Array(MAX_FIELDS * WINDOW);
const boundTfs = new Float64Array(MAX_FIELDS);
const boundDensities = new Float64Array(MAX_FIELDS);

/** Scores one term, a window at a time, going forwards. */
export class TermScorer {
  readonly term: Term;
  /** Receives the reasons for every score that is added. */
  trace: Explanation[] | undefined;
  private readonly cursors: PostingCursor[];
  private touched = 0;

  constructor(term: Term) {
    this.term = term;
    this.trace = undefined;
    this.cursors = term.forms.map((form) => new PostingCursor(form.list));
  }

  /** No document of the window that starts at `from` scores more. */
  bound(from: number): number {
    const { term, cursors } = this;
    let fields = 0;
    for (let i = 0; i < cursors.length; i++) {
      fields |= cursors[i].addBounds(from, from + WINDOW, term.forms[i].weight, boundTfs, boundDensities);
    }
    let bound = 0;
    for (; fields !== 0; fields &= fields - 1) {
      const field = lowestField(fields);
      bound += term.fields[field].bound(term.weight * this.idfIn(field), boundTfs[field], boundDensities[field]);
      boundTfs[field] = boundDensities[field] = 0;
    }
    return bound;
  }

  /** Adds its scores for the window's documents, or only for those in `wanted`, whose other blocks are skipped. */
  add(from: number, wanted: DocumentSet | undefined, out: WindowScores): void {
    const { cursors } = this;
    const to = from + WINDOW;
    for (let i = 0; i < cursors.length; i++) {
      const cursor = cursors[i];
      const { weight } = this.term.forms[i];
      if (wanted === undefined) {
        for (cursor.seek(from); cursor.document < to; cursor.next()) this.take(cursor, from, weight, out);
        continue;
      }
      while (cursor.document < to) {
        const slot = wanted.next(Math.max(0, cursor.document - from));
        if (slot === END) break;
        for (cursor.seek(from + slot); cursor.document === from + slot; cursor.next()) {
          this.take(cursor, from, weight, out);
        }
      }
    }
    for (let i = 0; i < this.touched; i++) {
      const cell = touchedCells[i];
      this.score(cell % WINDOW, (cell / WINDOW) | 0, cellTfs[cell], cellLengths[cell], out);
      cellTfs[cell] = 0;
    }
    this.touched = 0;
  }

  private take(cursor: PostingCursor, from: number, weight: number, out: WindowScores): void {
    const slot = cursor.document - from;
    if (this.cursors.length === 1) {
      this.score(slot, cursor.field(), weight * cursor.tf(), cursor.length(), out);
      return;
    }
    const cell = cursor.field() * WINDOW + slot;
    if (cellTfs[cell] === 0) {
      touchedCells[this.touched++] = cell;
      cellLengths[cell] = cursor.length();
    }
    cellTfs[cell] += weight * cursor.tf();
  }

  private score(slot: number, field: number, tf: number, length: number, out: WindowScores): void {
    const { term } = this;
    const scoring = term.fields[field];
    if (scoring.weight === 0) return;
    out.add(slot, scoring.score(term.weight * this.idfIn(field), tf, length));
    this.trace?.push(scoring.explain(term.weight, this.idfIn(field), tf, length));
  }

  private idfIn(field: number): number {
    const { fieldIdfs } = this.term;
    return fieldIdfs === undefined ? this.term.idf : fieldIdfs[field];
  }
}
