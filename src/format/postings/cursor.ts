import type { ByteReader } from '../bytes.ts';
import { lowestField } from '../frequencies.ts';
import { BLOCK_HEADER_BYTES, BOUND_BYTES, RATIO_STEPS, SATURATED, WIDTH_BITS } from './layout.ts';
import { type PostingList, valueHolding } from './list.ts';

/** Past every document, and still a small integer to V8. */
export const END = 2 ** 30 - 1;

const ANY_TF = 2 ** 31;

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

  field(): number {
    return this.read(this.bit + this.fieldShift, this.tfShift - this.fieldShift);
  }

  tf(): number {
    return this.read(this.bit + this.tfShift, this.lengthShift - this.tfShift) + 1;
  }

  length(): number {
    return this.read(this.bit + this.lengthShift, this.positionsShift - this.lengthShift);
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

  /** Points `reader` at the document's positions, and returns where they end. The cursor must be on its first row. */
  openPositions(reader: ByteReader): number {
    const { positionsShift, rowBits } = this;
    const width = rowBits - positionsShift;
    for (; this.summedBit < this.bit; this.summedBit += rowBits) {
      this.summedBytes += this.read(this.summedBit + positionsShift, width);
    }
    reader.data = valueHolding(this.list.positions, this.block).bytes;
    reader.at = this.list.positionsAt(this.block) + this.summedBytes;
    return reader.at + this.read(this.bit + positionsShift, width);
  }

  /**
   * For each field, adds `weight` times the greatest tf, and the greatest tf ÷ length, that documents `from` up to
   * `to` can have. Returns the fields that it touched. It decodes no block. `from` must never go down.
   */
  addBounds(from: number, to: number, weight: number, tfs: Float64Array, densities: Float64Array): number {
    const { list } = this;
    if (this.document >= to) return 0;
    const { fields } = list.frequencies;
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

  private read(bit: number, width: number): number {
    return (this.view.getInt32(bit >>> 3, true) >> (bit & 7)) & ((1 << width) - 1);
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
    this.document = (block === 0 ? 0 : list.lastDocument(block - 1)) + this.read(this.bit, this.fieldShift);
  }
}
