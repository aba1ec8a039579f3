import type { ByteReader, ByteWriter } from './bytes.ts';

/*
 * In how many documents a word, or a family of words, is found.
 *
 *   varint documents | varint set of fields | varint documents for each field of the set, if the two leave it open
 */
export interface Frequencies {
  documents: number;
  /** One bit for each field. */
  fields: number;
  /** By field; only those in `fields` are set. */
  byField: ArrayLike<number>;
}

export const lowestField = (fields: number): number => 31 - Math.clz32(fields & -fields);

export function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

const isImplied = (documents: number, fields: number): boolean => documents === 1 || (fields & (fields - 1)) === 0;

export function writeFrequencies(writer: ByteWriter, { documents, fields, byField }: Frequencies): void {
  writer.varint(documents);
  writer.varint(fields);
  if (isImplied(documents, fields)) return;
  for (let rest = fields; rest !== 0; rest &= rest - 1) writer.varint(byField[lowestField(rest)]);
}

export function readFrequencies(reader: ByteReader): Frequencies {
  const documents = reader.varint();
  const fields = reader.varint();
  const implied = isImplied(documents, fields);
  const byField: number[] = new Array(32 - Math.clz32(fields));
  for (let rest = fields; rest !== 0; rest &= rest - 1) {
    byField[lowestField(rest)] = implied ? documents : reader.varint();
  }
  return { documents, fields, byField };
}

/** Moves past the counts by field, which only the bare formulas read. */
export function skipByField(reader: ByteReader, documents: number, fields: number): void {
  if (!isImplied(documents, fields)) for (let rest = fields; rest !== 0; rest &= rest - 1) reader.varint();
}
