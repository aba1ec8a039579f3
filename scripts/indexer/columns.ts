import type { ColumnInfo } from '../../src/format/manifest.ts';
import { UserError } from '../user-error.ts';
import { ColumnBuilder } from './column-builder.ts';
import type { Scalar, SearchDocument } from './document.ts';
import type { IndexSettings } from './index-settings.ts';
import { type SignalReader, signalFactors, signalReader } from './signal-factors.ts';
import type { ValueGroup } from './value-group.ts';

const MAX_KEYS = 200;

/** The filters, sort keys and signals of all documents. */
export class Columns {
  private readonly keyed = { filter: new Map<string, ColumnBuilder>(), sort: new Map<string, ColumnBuilder>() };
  private readonly signals;

  static async create(settings: IndexSettings): Promise<Columns> {
    return new Columns(settings, await Promise.all((settings.signals ?? []).map(signalReader)));
  }

  private constructor({ filterKeys = [], sortKeys = [], signals = [] }: IndexSettings, readers: SignalReader[]) {
    for (const key of filterKeys) this.keyed.filter.set(key, new ColumnBuilder());
    for (const key of sortKeys) this.keyed.sort.set(key, new ColumnBuilder());
    this.signals = signals.map((signal, i) => ({ signal, read: readers[i], column: new ColumnBuilder() }));
  }

  add(number: number, document: SearchDocument): void {
    this.addKeyed('filter', number, document, document.filters);
    this.addKeyed('sort', number, document, document.sorts);
    for (const { read, column } of this.signals) for (const value of read(document)) column.add(number, value);
  }

  write(documentCount: number, chunkBytes: number, group: ValueGroup): ColumnInfo[] {
    const infos: ColumnInfo[] = [];
    for (const role of ['filter', 'sort'] as const) {
      for (const [key, column] of this.keyed[role]) {
        infos.push(column.write({ role, key }, column.values, documentCount, chunkBytes, group));
      }
    }
    for (const { signal, column } of this.signals) {
      const name = { role: 'signal', key: signal.kind === 'path' ? 'path' : signal.field } as const;
      infos.push(column.write(name, signalFactors(signal, column.values), documentCount, chunkBytes, group));
    }
    return infos;
  }

  private addKeyed(
    role: 'filter' | 'sort',
    number: number,
    { id }: SearchDocument,
    pairs: [string, Scalar][] = [],
  ): void {
    const columns = this.keyed[role];
    for (const [key, value] of pairs) {
      if (!columns.has(key)) columns.set(key, new ColumnBuilder());
      if (columns.size > MAX_KEYS)
        throw new UserError(`${id}: "${key}" is past the limit of ${MAX_KEYS} ${role} keys.`);
      columns.get(key)?.add(number, value);
    }
  }
}
