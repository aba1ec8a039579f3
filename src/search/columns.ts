import type { ColumnChunk } from '../format/column.ts';
import type { ColumnInfo } from '../format/manifest.ts';
import { RequestError } from './request.ts';
import { COLUMN, type Values } from './values.ts';

/** One key's values for all documents. While `values` misses any, it lacks those chunks. */
export class Column {
  readonly info: ColumnInfo;
  readonly chunks: ColumnChunk[];

  constructor(values: Values, info: ColumnInfo) {
    this.info = info;
    this.chunks = info.values.flatMap((value) => values.get(value, COLUMN) ?? []);
  }

  /** The first column that has one of the roles. `parameter` is named in the error if there is none. */
  static named(values: Values, key: string, roles: ColumnInfo['role'][], parameter: string): Column {
    const { columns } = values.manifest.header;
    const usable = roles.flatMap((role) => columns.filter((column) => column.role === role));
    const info = usable.find((column) => column.key === key);
    if (info) return new Column(values, info);
    const keys = [...new Set(usable.map((column) => column.key))].join(', ') || 'none';
    throw new RequestError('bad_parameter', `"${parameter}" names the key "${key}", but this index has: ${keys}.`);
  }

  chunkOf(document: number): ColumnChunk {
    let index = this.chunks.length - 1;
    while (this.chunks[index].firstDocument > document) index--;
    return this.chunks[index];
  }

  /** The greatest rank among a document's values after multiplying by `sign`, or `absent`. */
  greatest(document: number, sign: number, absent: number): number {
    const chunk = this.chunkOf(document);
    let greatest = Number.NEGATIVE_INFINITY;
    for (let at = chunk.codesAt(document); at < chunk.codesAt(document + 1); at++) {
      if (chunk.codes[at] === 0) return absent;
      greatest = Math.max(greatest, sign * chunk.ranks[chunk.codes[at] - 1]);
    }
    return greatest;
  }
}
