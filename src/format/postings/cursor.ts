import { lowestField } from '../frequencies.ts';
import { PositionsReader } from '../positions.ts';
import { BLOCK_HEADER_BYTES, BOUND_BYTES, RATIO_STEPS, SATURATED, WIDTH_BITS } from './layout.ts';
import { type PostingList, valueHolding } from './list.ts';

/** Past every document, and still a small integer to V8. */
export const END = 2 ** 30 - 1;

const ANY_TF = 2 ** 31;

/** Rows of a list, decoded. A slot is a document's number less that of the first that was asked for. */
export class Rows {
  readonly slots: Int32Array;
  readonly fields: Uint8Array;
  readonly tfs: Float64Array;
  readonly lengths: Int32Array;

  constructor(capacity: number) {
    this.slots = new Int32Array(capacity);
    this.fields = new Uint8Array(capacity);
    this.tfs = new Float64Array(capacity);
    this.lengths = new Int32Array(capacity);
  }
}

interface Slots {
  /** The first that is not before `slot`, or `END`. */
  next(slot: number): number;
}

/** Walks a list's rows forwards, reading each number from its bits only when it is asked for. */
export class PostingCursor {
  /** The current row's document, or `END`. */
  document = 0;
  readonly list: PostingList;
  private view: DataView;
  private block = 0;
  private blockLast = END;
  private boundsBlock = 0;
  private bit = 0;
  private endBit = 0;
  private rowBits = 0;
  private gapMask = 0;
  private fieldShift = 0;
  private tfShift = 0;
  private lengthShift = 0;
  private positionsShift = 0;
  /** The row up to which the sizes of positions have been added up, and their sum. */
  private summedBit = 0;
  private summedBytes = 0;

  constructor(list: PostingList) {
    this.list = list;
    this.view = list.view;
    this.open(0);
  }

  /**
   * Appends the rows of documents `from` up to `to`, or of the `wanted` among them, after the first `count` of `rows`.
   * Each tf is multiplied by `weight`. Returns the new count.
   */
  readRows(from: number, to: number, wanted: Slots | undefined, weight: number, rows: Rows, count: number): number {
    const { slots, fields, tfs, lengths } = rows;
    let row = count;
    while (this.document < to) {
      let next = wanted ? from + wanted.next(Math.max(0, this.document - from)) : from;
      if (next >= to) break;
      this.seek(next);
      const { view, rowBits, endBit, gapMask, fieldShift, tfShift, lengthShift, positionsShift } = this;
      const stop = Math.min(to - 1, this.blockLast);
      let { bit, document } = this;
      while (document < to) {
        if (wanted && document > next) next = from + wanted.next(document - from);
        if (next > stop) break;
        if (document >= next) {
          slots[row] = document - from;
          fields[row] = bitsAt(view, bit + fieldShift, tfShift - fieldShift);
          tfs[row] = weight * (bitsAt(view, bit + tfShift, lengthShift - tfShift) + 1);
          lengths[row++] = bitsAt(view, bit + lengthShift, positionsShift - lengthShift);
        }
        bit += rowBits;
        if (bit >= endBit) break;
        document += (view.getInt32(bit >> 3, true) >> (bit & 7)) & gapMask;
      }
      this.bit = bit;
      this.document = document;
      if (bit >= endBit) this.open(this.block + 1);
    }
    return row;
  }

  /** Adds to `found` the slots of documents `from` up to `to` that have a row of any field but `field`. */
  findOutside(field: number, from: number, to: number, found: { add(slot: number): void }): void {
    for (this.seek(from); this.document < to; this.open(this.block + 1)) {
      const { view, rowBits, endBit, gapMask, fieldShift, tfShift } = this;
      let { bit, document } = this;
      while (document < to) {
        if (bitsAt(view, bit + fieldShift, tfShift - fieldShift) !== field) found.add(document - from);
        bit += rowBits;
        if (bit >= endBit) break;
        document += (view.getInt32(bit >> 3, true) >> (bit & 7)) & gapMask;
      }
      this.bit = bit;
      this.document = document;
      if (bit < endBit) return;
    }
  }

  next(): void {
    const bit = this.bit + this.rowBits;
    if (bit >= this.endBit) {
      this.open(this.block + 1);
    } else {
      this.bit = bit;
      this.document += (this.view.getInt32(bit >>> 3, true) >> (bit & 7)) & this.gapMask;
    }
  }

  /** Moves to the first row of the first document that is not before `target`, unless it is there or past it. */
  seek(target: number): void {
    if (this.document >= target) return;
    if (target > this.blockLast) this.open(this.list.blockFor(target, Math.max(this.block, this.boundsBlock)));
    const { view, rowBits, gapMask, endBit } = this;
    let { bit, document } = this;
    while (document < target) {
      bit += rowBits;
      if (bit >= endBit) document = END;
      else document += (view.getInt32(bit >>> 3, true) >> (bit & 7)) & gapMask;
    }
    this.bit = bit;
    this.document = document;
  }

  /** The document's positions. The cursor must be on its first row. */
  positions(): PositionsReader {
    const { view, bit, positionsShift, rowBits, list } = this;
    const width = rowBits - positionsShift;
    let { summedBytes } = this;
    for (let at = this.summedBit; at < bit; at += rowBits) summedBytes += bitsAt(view, at + positionsShift, width);
    this.summedBit = bit;
    this.summedBytes = summedBytes;
    const start = list.positionsAt(this.block) + summedBytes;
    const end = start + bitsAt(view, bit + positionsShift, width);
    return new PositionsReader(valueHolding(list.positions, this.block), start, end);
  }

  /**
   * For each field, adds `weight` times the greatest tf, and the greatest tf ÷ length, that documents `from` up to
   * `to` can have. Returns the fields that it touched. It opens no block. `from` must never go down.
   */
  addBounds(from: number, to: number, weight: number, tfs: Float64Array, densities: Float64Array): number {
    const { list } = this;
    // A sparse list stays in one block for long, and is absent from most windows.
    if (from <= this.blockLast) this.seek(from);
    if (this.document >= to) return 0;
    const { fields } = list;
    if (list.blockCount === 1) {
      for (let rest = fields; rest !== 0; rest &= rest - 1) {
        tfs[lowestField(rest)] += ANY_TF;
        densities[lowestField(rest)] += ANY_TF;
      }
      return fields;
    }
    const first = list.blockFor(from, this.boundsBlock);
    this.boundsBlock = first;
    if (first === list.blockCount) return 0;
    const last = Math.min(list.blockFor(to - 1, first), list.blockCount - 1);
    let touched = 0;
    for (let rest = fields, offset = 0; rest !== 0; rest &= rest - 1, offset += BOUND_BYTES) {
      let tf = 0;
      let ratio = SATURATED;
      for (let block = first; block <= last; block++) {
        const bound = list.view.getInt32(list.boundsAt(block) + offset, true);
        if (bound === 0) continue;
        tf = Math.max(tf, bound & SATURATED);
        ratio = Math.min(ratio, bound >>> 16);
      }
      if (tf === 0) continue;
      const field = lowestField(rest);
      tfs[field] += tf === SATURATED ? ANY_TF : weight * tf;
      densities[field] += ratio === 0 ? ANY_TF : (weight * RATIO_STEPS) / ratio;
      touched |= 1 << field;
    }
    return touched;
  }

  private open(block: number): void {
    const { list } = this;
    this.block = block;
    if (block >= list.blockCount) {
      this.document = END;
      return;
    }
    const { view } = valueHolding(list.blocks, block);
    const at = list.blockAt(block);
    const widths = view.getInt32(at + 1, true);
    this.view = view;
    this.fieldShift = widths & 31;
    this.tfShift = this.fieldShift + ((widths >>> WIDTH_BITS) & 31);
    this.lengthShift = this.tfShift + ((widths >>> (2 * WIDTH_BITS)) & 31);
    this.positionsShift = this.lengthShift + ((widths >>> (3 * WIDTH_BITS)) & 31);
    this.rowBits = this.positionsShift + (widths >>> (4 * WIDTH_BITS));
    this.gapMask = (1 << this.fieldShift) - 1;
    this.bit = (at + BLOCK_HEADER_BYTES) * 8;
    this.endBit = this.bit + view.getUint8(at) * this.rowBits;
    this.summedBit = this.bit;
    this.summedBytes = 0;
    this.blockLast = list.blockCount === 1 ? END : list.lastDocument(block);
    this.document = (block === 0 ? 0 : list.lastDocument(block - 1)) + bitsAt(view, this.bit, this.fieldShift);
  }
}

function bitsAt(view: DataView, bit: number, width: number): number {
  return (view.getInt32(bit >> 3, true) >> (bit & 7)) & ((1 << width) - 1);
}
