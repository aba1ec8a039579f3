import { fold } from '../../src/analysis/fold.ts';
import { type ChunkContents, type ColumnValue, encodeChunk } from '../../src/format/column.ts';
import type { ColumnInfo } from '../../src/format/manifest.ts';
import { IntList } from './int-list.ts';
import type { ValueGroup } from './value-group.ts';

const compare = <T>(a: T, b: T): number => (a < b ? -1 : Number(a > b));
const looksNumeric = (value: ColumnValue): boolean => String(value).trim() !== '' && Number.isFinite(Number(value));

/** Gathers one key's values, document by document. */
export class ColumnBuilder {
  readonly values: ColumnValue[] = [];
  private readonly numbers = new Map<ColumnValue, number>();
  private readonly documents = new IntList();
  private readonly valueNumbers = new IntList();

  add(document: number, value: ColumnValue): void {
    let number = this.numbers.get(value);
    if (number === undefined) {
      number = this.values.push(value) - 1;
      this.numbers.set(value, number);
    }
    this.documents.push(document);
    this.valueNumbers.push(number);
  }

  /** `stored` gives what to store for each of `values`. */
  write(
    name: Pick<ColumnInfo, 'role' | 'key'>,
    stored: ColumnValue[],
    documentCount: number,
    chunkBytes: number,
    group: ValueGroup,
  ): ColumnInfo {
    const numeric =
      stored.length > 0 &&
      stored.every((value) => (name.role === 'sort' ? looksNumeric(value) : typeof value === 'number'));
    const values = stored.map((value) => (numeric ? Number(value) : String(value)));
    const ranks = numeric ? undefined : ranksOf(values as string[]);
    const chunks: number[] = [];
    for (let first = 0, entry = 0; first < documentCount; ) {
      const chunk = new ChunkBuilder(first);
      for (; first < documentCount && chunk.bytes < chunkBytes; first++) {
        for (; entry < this.documents.length && this.documents.data[entry] === first; entry++) {
          chunk.add(values[this.valueNumbers.data[entry]]);
        }
        chunk.endDocument();
      }
      chunks.push(group.store(encodeChunk(chunk.contents(ranks)), () => `The values of "${name.key}"`));
    }
    return { ...name, numeric, values: chunks };
  }
}

/** Text sorts without regard to case or accents, and the same on every machine. */
function ranksOf(values: string[]): Map<ColumnValue, number> {
  const folded = [...new Set(values)].map((value) => ({ value, key: fold(value.toLowerCase()) }));
  folded.sort((a, b) => compare(a.key, b.key) || compare(a.value, b.value));
  return new Map(folded.map(({ value }, rank) => [value, rank]));
}

class ChunkBuilder {
  private readonly firstDocument: number;
  private readonly codeOf = new Map<ColumnValue, number>();
  private readonly ofDocument = new Set<number>();
  private readonly codes: number[] = [];
  private readonly ends: number[] = [];
  private valueBytes = 0;

  constructor(firstDocument: number) {
    this.firstDocument = firstDocument;
  }

  get bytes(): number {
    const endBytes = this.codes.length > this.ends.length ? 4 * this.ends.length : 0;
    return this.valueBytes + endBytes + this.codes.length * (this.codeOf.size < 256 ? 1 : 2);
  }

  add(value: ColumnValue): void {
    if (!this.codeOf.has(value)) {
      this.codeOf.set(value, this.codeOf.size + 1);
      this.valueBytes += String(value).length + 4;
    }
    this.ofDocument.add(this.codeOf.get(value) as number);
  }

  endDocument(): void {
    if (this.ofDocument.size === 0) this.codes.push(0);
    for (const code of this.ofDocument) this.codes.push(code);
    this.ofDocument.clear();
    this.ends.push(this.codes.length);
  }

  contents(ranks: Map<ColumnValue, number> | undefined): ChunkContents {
    const values = [...this.codeOf.keys()];
    return {
      firstDocument: this.firstDocument,
      documentCount: this.ends.length,
      values,
      ranks: ranks ? values.map((value) => ranks.get(value) as number) : [],
      ends: this.codes.length > this.ends.length ? this.ends : [],
      codes: this.codes,
    };
  }
}
