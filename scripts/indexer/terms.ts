import { IntList } from './int-list.ts';
import { TextBatch } from './text-batch.ts';
import { TextTable } from './text-table.ts';

/** A term's record. `stemmed` has a bit for each stemmer that has met it. */
export enum Term {
  number = 0,
  stemmed = 1,
  size = 2,
}

/** Numbers the dictionary's keys: words, names and families. It holds no strings for the collector to trace. */
export class Terms {
  readonly table = new TextTable();
  /** By term. */
  private readonly records = new IntList();
  private readonly scratch = new TextBatch();

  get count(): number {
    return this.records.length;
  }

  /** Where the piece's record starts in the table. A new term gets the next number. */
  recordOf(batch: TextBatch, piece: number): number {
    const known = this.table.find(batch, piece);
    if (known >= 0) return known;
    const record = this.table.add(batch, piece, Term.size);
    this.table.records.data[record + Term.number] = this.count;
    this.records.push(record);
    return record;
  }

  numberOf(batch: TextBatch, piece: number): number {
    const record = this.recordOf(batch, piece);
    return this.table.records.data[record + Term.number];
  }

  numberOfText(text: string): number {
    this.scratch.clear();
    return this.numberOf(this.scratch, this.scratch.add(text));
  }

  lengthOf(term: number): number {
    return this.table.textLength(this.records.data[term]);
  }

  writeTo(batch: TextBatch, term: number): void {
    const start = this.table.textStart(this.records.data[term]);
    batch.writeUnits(this.table.units, start, start + this.lengthOf(term));
  }

  textOf(term: number): string {
    const { scratch } = this;
    scratch.clear();
    this.writeTo(scratch, term);
    return scratch.textOf(scratch.endPiece());
  }

  /** The terms in the order of their texts' code units. */
  sorted(terms: Int32Array): Int32Array {
    // A term is the low half of a 64-bit number, and two of its units the high half, so the built-in sort can work.
    const wide = new BigUint64Array(terms.length);
    const halves = new Int32Array(wide.buffer);
    for (let i = 0; i < terms.length; i++) halves[2 * i] = terms[i];
    const sortFrom = (depth: number, from: number, to: number): void => {
      let isSorted = true;
      for (let i = from; i < to; i++) {
        halves[2 * i + 1] = this.pairAt(halves[2 * i], depth);
        if (i > from && halves[2 * i + 1] >>> 0 < halves[2 * i - 1] >>> 0) isSorted = false;
      }
      if (!isSorted) wide.subarray(from, to).sort();
      for (let first = from, end = from + 1; first < to; first = end++) {
        while (end < to && halves[2 * end + 1] === halves[2 * first + 1]) end++;
        if (end - first > 1) sortFrom(depth + 2, first, end);
      }
    };
    sortFrom(0, 0, terms.length);
    return terms.map((_, i) => halves[2 * i]);
  }

  /** Units past the end are 0, which no term holds. */
  private pairAt(term: number, offset: number): number {
    if (offset >= this.lengthOf(term)) return 0;
    const { table } = this;
    const at = table.textStart(this.records.data[term]) + offset;
    return (table.units[at] << 16) | table.units[at + 1];
  }
}
