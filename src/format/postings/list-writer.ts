import { ByteWriter } from '../bytes.ts';
import { PADDING } from '../dictionary.ts';
import { lowestField, writeFrequencies } from '../frequencies.ts';
import { MAX_FIELDS } from '../settings.ts';
import { BLOCK_ROWS, COLUMNS, MAX_ROW_NUMBER, RATIO_STEPS, SATURATED, WIDTH_BITS } from './layout.ts';

export interface PartPolicy {
  /** A list of more bytes is stored in parts of about this size, each a value of its own. */
  partBytes: number;
  /** Stores a part, and returns its number. Numbers run on by one. */
  storePart(bytes: Uint8Array): number;
}

interface BlockSummary {
  lastDocument: number;
  blockAt: number;
  positionsAt: number;
  /** Pairs of greatest tf and least ratio, by field. */
  bounds: Uint16Array;
}

/** Encodes one list after another: `addDocument` and its `addField`s in order, then `finish`. */
export class ListWriter {
  private readonly blocks = new ByteWriter();
  private readonly positions = new ByteWriter();
  private readonly rows = new Int32Array((BLOCK_ROWS + MAX_FIELDS) * COLUMNS);
  private readonly byField = new Int32Array(MAX_FIELDS);
  private summaries: BlockSummary[] = [];
  private rowCount = 0;
  private documents = 0;
  private fields = 0;
  private document = 0;
  private gap = 0;
  private positionBytes = 0;
  private blockPositionsAt = 0;

  addDocument(document: number, positions: Uint8Array, start: number, end: number): void {
    if (this.rowCount >= BLOCK_ROWS) this.closeBlock(true);
    this.gap = document - this.document;
    this.document = document;
    this.documents++;
    this.positionBytes = end - start;
    this.positions.bytes(positions, start, end);
  }

  addField(field: number, tf: number, length: number): void {
    const at = this.rowCount++ * COLUMNS;
    this.rows[at] = this.gap;
    this.rows[at + 1] = field;
    this.rows[at + 2] = Math.min(tf - 1, MAX_ROW_NUMBER);
    this.rows[at + 3] = Math.min(length, MAX_ROW_NUMBER);
    this.rows[at + 4] = this.positionBytes;
    this.gap = 0;
    this.positionBytes = 0;
    this.fields |= 1 << field;
    this.byField[field]++;
  }

  finish(out: ByteWriter, policy: PartPolicy): void {
    const { blocks, positions, summaries } = this;
    this.closeBlock(summaries.length > 0);
    const inParts = summaries.length > 0 && blocks.length + positions.length > policy.partBytes;
    writeFrequencies(out, { documents: this.documents, fields: this.fields, byField: this.byField });
    out.varint(Math.max(1, summaries.length) * 2 + Number(inParts));
    if (inParts) {
      const [firstPart, blocksInPart] = this.storeParts(blocks, 'blockAt', policy);
      const [, blocksInPositionsPart] = this.storeParts(positions, 'positionsAt', policy);
      this.writeSkipTable(out);
      for (const number of [firstPart, blocksInPart, blocksInPositionsPart]) out.varint(number);
    } else {
      this.writeSkipTable(out);
      out.varint(blocks.length);
      out.bytes(blocks.data, 0, blocks.length);
      out.bytes(positions.data, 0, positions.length);
    }
    for (let rest = this.fields; rest !== 0; rest &= rest - 1) this.byField[lowestField(rest)] = 0;
    if (summaries.length > 0) this.summaries = [];
    blocks.length = positions.length = 0;
    this.documents = this.fields = this.document = this.blockPositionsAt = 0;
  }

  private closeBlock(summarize: boolean): void {
    const { blocks, rows } = this;
    const end = this.rowCount * COLUMNS;
    if (summarize) this.summaries.push(this.summarize());
    let widths = 0;
    for (let column = 0; column < COLUMNS; column++) {
      let all = 0;
      for (let at = column; at < end; at += COLUMNS) all |= rows[at];
      widths |= (32 - Math.clz32(all)) << (column * WIDTH_BITS);
    }
    blocks.uint(this.rowCount, 1);
    blocks.uint(widths, 4);
    blocks.reserve(end * 4);
    const { data } = blocks;
    let pending = 0;
    let pendingBits = 0;
    for (let at = 0; at < end; at += COLUMNS) {
      for (let column = 0; column < COLUMNS; column++) {
        pending |= rows[at + column] << pendingBits;
        pendingBits += (widths >>> (column * WIDTH_BITS)) & 31;
        for (; pendingBits >= 8; pendingBits -= 8, pending >>>= 8) data[blocks.length++] = pending;
      }
    }
    if (pendingBits > 0) data[blocks.length++] = pending;
    this.rowCount = 0;
    this.blockPositionsAt = this.positions.length;
  }

  private summarize(): BlockSummary {
    const bounds = new Uint16Array(2 * (32 - Math.clz32(this.fields)));
    for (let at = 0; at < this.rowCount * COLUMNS; at += COLUMNS) {
      const slot = 2 * this.rows[at + 1];
      const tf = this.rows[at + 2] + 1;
      const ratio = Math.min(Math.floor((this.rows[at + 3] * RATIO_STEPS) / tf), SATURATED);
      bounds[slot + 1] = bounds[slot] === 0 ? ratio : Math.min(bounds[slot + 1], ratio);
      bounds[slot] = Math.max(bounds[slot], Math.min(tf, SATURATED));
    }
    return { lastDocument: this.document, blockAt: this.blocks.length, positionsAt: this.blockPositionsAt, bounds };
  }

  /** Cuts a stream into parts of equally many blocks, and makes the blocks' offsets relative to their part. */
  private storeParts(stream: ByteWriter, offset: 'blockAt' | 'positionsAt', policy: PartPolicy): [number, number] {
    const { summaries } = this;
    const blocksInPart = Math.ceil(summaries.length / Math.max(1, Math.ceil(stream.length / policy.partBytes)));
    const numbers: number[] = [];
    for (let first = 0; first < summaries.length; first += blocksInPart) {
      const start = summaries[first][offset];
      const end = summaries[first + blocksInPart]?.[offset] ?? stream.length;
      const part = new Uint8Array(end - start + PADDING);
      part.set(stream.data.subarray(start, end));
      numbers.push(policy.storePart(part));
      for (const summary of summaries.slice(first, first + blocksInPart)) summary[offset] -= start;
    }
    return [numbers[0], blocksInPart];
  }

  private writeSkipTable(out: ByteWriter): void {
    for (const { lastDocument, blockAt, positionsAt, bounds } of this.summaries) {
      out.uint(lastDocument, 4);
      out.uint(blockAt, 4);
      out.uint(positionsAt, 4);
      for (let rest = this.fields; rest !== 0; rest &= rest - 1) {
        out.uint(bounds[2 * lowestField(rest)] ?? 0, 2);
        out.uint(bounds[2 * lowestField(rest) + 1] ?? 0, 2);
      }
    }
  }
}
