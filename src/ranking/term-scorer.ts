import { lowestField } from '../format/frequencies.ts';
import { PostingCursor, Rows } from '../format/postings/cursor.ts';
import { Field, MAX_FIELDS } from '../format/settings.ts';
import type { DocumentSet } from './document-set.ts';
import type { Explanation } from './explanation.ts';
import type { Term } from './terms.ts';
import { WINDOW, type WindowScores } from './window.ts';

// Scratch space. Ranking never waits, so one query at a time uses it.
const rows = new Rows(2 * MAX_FIELDS * WINDOW);
/** For each field of each slot, one more than its row while the forms of a term are being merged. */
const rowOfCell = new Uint16Array(MAX_FIELDS * WINDOW);
const boundTfs = new Float64Array(MAX_FIELDS);
const boundDensities = new Float64Array(MAX_FIELDS);

/** Scores one term, a window at a time, going forwards. */
export class TermScorer {
  readonly term: Term;
  /** Receives the reasons for every score that is added. */
  trace: Explanation[] | undefined = undefined;
  /** The part of the last `bound` that is for the body. */
  textBound = 0;
  private readonly cursors: PostingCursor[];
  /** These run ahead of the others. */
  private scouts: PostingCursor[] | undefined = undefined;

  constructor(term: Term) {
    this.term = term;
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
    this.textBound = 0;
    for (; fields !== 0; fields &= fields - 1) {
      const field = lowestField(fields);
      const most = term.fields[field].bound(term.weight * idfIn(term, field), boundTfs[field], boundDensities[field]);
      bound += most;
      if (field === Field.text) this.textBound = most;
      boundTfs[field] = boundDensities[field] = 0;
    }
    return bound;
  }

  /** Adds the slots of the window's documents that have the term anywhere but in the body. */
  findOutsideText(from: number, found: DocumentSet): void {
    this.scouts ??= this.term.forms.map((form) => new PostingCursor(form.list));
    for (const scout of this.scouts) scout.findOutside(Field.text, from, from + WINDOW, found);
  }

  /** Adds its scores for the window's documents, or only for those in `wanted`, whose other blocks are skipped. */
  add(from: number, wanted: DocumentSet | undefined, out: WindowScores): void {
    const { term, trace } = this;
    const count = this.readRows(from, wanted);
    const { slots, fields, tfs, lengths } = rows;
    for (let row = 0; row < count; row++) {
      const scoring = term.fields[fields[row]];
      if (scoring.weight === 0) continue;
      const idf = idfIn(term, fields[row]);
      out.add(slots[row], scoring.score(term.weight * idf, tfs[row], lengths[row]));
      trace?.push(scoring.explain(term.weight, idf, tfs[row], lengths[row]));
    }
  }

  /** Leaves a row for each field of each document, with the forms' frequencies added up, and returns how many. */
  private readRows(from: number, wanted: DocumentSet | undefined): number {
    const { cursors } = this;
    const { forms } = this.term;
    const to = from + WINDOW;
    if (cursors.length === 1) return cursors[0].readRows(from, to, wanted, forms[0].weight, rows, 0);
    const { slots, fields, tfs, lengths } = rows;
    const cells = rowOfCell;
    const window = WINDOW;
    let count = 0;
    for (let i = 0; i < cursors.length; i++) {
      if (cursors[i].document >= to) continue;
      const end = cursors[i].readRows(from, to, wanted, forms[i].weight, rows, count);
      for (let row = count; row < end; row++) {
        const cell = fields[row] * window + slots[row];
        if (cells[cell] > 0) {
          tfs[cells[cell] - 1] += tfs[row];
          continue;
        }
        slots[count] = slots[row];
        fields[count] = fields[row];
        tfs[count] = tfs[row];
        lengths[count] = lengths[row];
        cells[cell] = ++count;
      }
    }
    for (let row = 0; row < count; row++) cells[fields[row] * window + slots[row]] = 0;
    return count;
  }
}

const idfIn = (term: Term, field: number): number => (term.fieldIdfs === undefined ? term.idf : term.fieldIdfs[field]);
