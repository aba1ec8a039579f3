import { ByteReader, ByteWriter, fromUtf8, toUtf8 } from './bytes.ts';

/*
 * A chunk of a column holds one key's values for a range of documents.
 *
 *   varint first document | varint document count | blob of the distinct values, as JSON
 *   | array of each value's rank in the whole column | array of where each document's codes end | array of codes
 *   array: u8 bytes in a number | varint count | padding to a multiple of 4 | the numbers
 *
 * A code is 1 more than a value's place, and 0 stands for none. If no document has two values, each has one code and
 * the array of ends is empty. Numbers are their own ranks, so they store none.
 */
export type ColumnValue = string | number;
type Numbers = Uint8Array | Uint16Array | Uint32Array;

export interface ChunkContents {
  firstDocument: number;
  documentCount: number;
  values: ColumnValue[];
  ranks: ArrayLike<number>;
  ends: ArrayLike<number>;
  codes: ArrayLike<number>;
}

const ALIGNMENT = 4;
const paddingAfter = (at: number): number => -at & (ALIGNMENT - 1);

function writeArray(writer: ByteWriter, numbers: ArrayLike<number>): void {
  let all = 0;
  for (let i = 0; i < numbers.length; i++) all |= numbers[i];
  const width = all < 2 ** 8 ? 1 : all < 2 ** 16 ? 2 : 4;
  writer.uint(width, 1);
  writer.varint(numbers.length);
  writer.uint(0, paddingAfter(writer.length));
  for (let i = 0; i < numbers.length; i++) writer.uint(numbers[i], width);
}

function readArray(reader: ByteReader): Numbers {
  const width = reader.varint();
  const count = reader.varint();
  const start = reader.at + paddingAfter(reader.at);
  reader.at = start + count * width;
  const Kind = width === 1 ? Uint8Array : width === 2 ? Uint16Array : Uint32Array;
  return new Kind(reader.data.buffer as ArrayBuffer, start, count);
}

export function encodeChunk(chunk: ChunkContents): Uint8Array {
  const writer = new ByteWriter();
  writer.varint(chunk.firstDocument);
  writer.varint(chunk.documentCount);
  writer.blob(toUtf8(JSON.stringify(chunk.values)));
  for (const numbers of [chunk.ranks, chunk.ends, chunk.codes]) writeArray(writer, numbers);
  return writer.take();
}

export class ColumnChunk implements ChunkContents {
  readonly firstDocument: number;
  readonly documentCount: number;
  readonly values: ColumnValue[];
  readonly ranks: ArrayLike<number>;
  readonly ends: Numbers;
  readonly codes: Numbers;

  constructor(bytes: Uint8Array) {
    // Arrays are read in place, which needs the value to start its buffer.
    const reader = new ByteReader(bytes.byteOffset === 0 ? bytes : new Uint8Array(bytes));
    this.firstDocument = reader.varint();
    this.documentCount = reader.varint();
    this.values = JSON.parse(fromUtf8(reader.blob()));
    const ranks = readArray(reader);
    this.ranks = ranks.length > 0 ? ranks : (this.values as number[]);
    this.ends = readArray(reader);
    this.codes = readArray(reader);
  }

  /** Where the codes of `document` start. They end where those of the next start. */
  codesAt(document: number): number {
    const index = document - this.firstDocument;
    return this.ends.length === 0 || index === 0 ? index : this.ends[index - 1];
  }
}
