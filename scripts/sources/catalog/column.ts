import type { CatalogConfig, FieldType } from '../../config/config.ts';
import type { Scalar } from '../../indexer/document.ts';
import { tidy } from '../plain-text.ts';
import { formatDate, parseDate } from './dates.ts';
import { parseNumber } from './numbers.ts';
import { fieldReader, leavesOf, recordError, type SourceRecord } from './record.ts';

const NO_VALUE = /^(#?n\/?a|null|none|nan|tbd|[-–—?])$/i;
const YES = /^(true|yes|y|1)$/i;
const BOOLEAN = /^(true|yes|y|1|false|no|n|0)$/i;
/** Digits that are names: a leading zero or a 16th digit would be lost in a number. */
const CODE = /^0\d|\d{16}/;

/** Two ways to read a number or a date, and the setting that chooses between them. */
interface Notation {
  readers: ((text: string) => number | undefined)[];
  advice: string;
}

function notationOf(type: 'number' | 'date', catalog: CatalogConfig): Notation {
  if (type === 'number') {
    const marks = catalog.decimalMark ? [catalog.decimalMark] : (['.', ','] as const);
    const readers = marks.map((mark) => (text: string) => parseNumber(text, mark));
    return { readers, advice: '"catalog.decimalMark" to "." or ","' };
  }
  const orders = catalog.dateOrder ? [catalog.dateOrder] : (['day-first', 'month-first'] as const);
  const readers = orders.map((order) => (text: string) => parseDate(text, order));
  return { readers, advice: '"catalog.dateOrder" to "day-first" or "month-first"' };
}

function listInCell(cell: string): unknown {
  try {
    if (cell.startsWith('[')) return JSON.parse(cell);
  } catch {
    // Not JSON, but perhaps a list as Python prints it.
  }
  const items = cell.replace(/^\[(.*)\]$/s, '$1').split(/[|;\n]/.test(cell) ? /[|;\n]/ : ',');
  return items.map((item) => item.trim().replace(/^'(.*)'$/, '$1'));
}

export interface ColumnUse {
  /** Sorted by or used as a signal, so that a stray word among numbers would spoil the order. */
  ordered: boolean;
  /** Every value is text, as in CSV, so lists too must be recognised. */
  cells: boolean;
  type?: FieldType;
}

/** A field whose values are compared. What they are, and how they are written, is learnt from a sample of records. */
export class Column {
  readonly type: Exclude<FieldType, 'list'>;
  private readonly name: string;
  private readonly read: (fields: unknown) => unknown;
  private readonly strict: boolean;
  private readonly notation: Notation = { readers: [], advice: '' };
  private splits = false;

  constructor(name: string, use: ColumnUse, sample: SourceRecord[], catalog: CatalogConfig) {
    this.name = name;
    this.read = fieldReader(name);
    const declared = catalog.types.get(name) ?? use.type;
    this.strict = use.ordered || declared !== undefined;
    const written = (): (string | number | boolean)[] => sample.flatMap((record) => this.written(record));
    this.splits =
      declared === 'list' || (!declared && use.cells && !use.ordered && this.holdsLists(written(), catalog));

    const values = written();
    this.type = declared && declared !== 'list' ? declared : this.infer(values, catalog, use.ordered);
    if (this.type !== 'number' && this.type !== 'date') return;
    this.notation = notationOf(this.type, catalog);
    const texts = values.filter((value) => typeof value === 'string');
    const counts = this.notation.readers.map((read) => texts.filter((text) => read(text) !== undefined).length);
    this.notation.readers = this.notation.readers.filter((_, index) => counts[index] === Math.max(...counts));
  }

  /** Dates are milliseconds, and booleans are `true` or `false` as text. */
  values(record: SourceRecord): Scalar[] {
    return this.written(record).flatMap((value) => this.convert(value, record) ?? []);
  }

  /** The values as a visitor would filter by them. */
  labels(record: SourceRecord): Scalar[] {
    const values = this.values(record);
    return this.type === 'date' ? values.map((time) => (typeof time === 'number' ? formatDate(time) : time)) : values;
  }

  get isList(): boolean {
    return this.splits;
  }

  private written(record: SourceRecord): (string | number | boolean)[] {
    const value = this.read(record.fields);
    return leavesOf(this.splits && typeof value === 'string' ? listInCell(value.trim()) : value, record)
      .map((leaf) => (typeof leaf === 'string' ? tidy(leaf) : leaf))
      .filter((leaf) => leaf !== '');
  }

  /** A comma parts a list only under a plural name, or where a part also stands alone: `Smith, John` is one value. */
  private holdsLists(values: unknown[], catalog: CatalogConfig): boolean {
    if (this.infer(values, catalog, false) !== 'text') return false;
    const cells = new Set(values.map(String));
    const plural = /[^su]s$/i.test(this.name);
    return [...cells].some(
      (cell) =>
        /^\[.*\]$|[|;]/.test(cell) ||
        (cell.includes(',') && (plural || cell.split(',').some((part) => cells.has(part.trim())))),
    );
  }

  private infer(values: unknown[], catalog: CatalogConfig, ordered: boolean): Column['type'] {
    const known = values.filter((value) => !NO_VALUE.test(String(value)));
    if (known.length === 0) return 'text';
    if (known.every((value) => /^(true|false)$/i.test(String(value)))) return 'boolean';
    const holds = (type: 'number' | 'date'): boolean => {
      const { readers } = notationOf(type, catalog);
      const fitting = known.filter((value) =>
        typeof value === 'string' ? readers.some((read) => read(value) !== undefined) : typeof value === type,
      );
      return ordered ? fitting.length > known.length / 2 : fitting.length === known.length;
    };
    if (holds('date')) return 'date';
    const isCode = (value: unknown): boolean =>
      typeof value === 'string' && (CODE.test(value.split('.')[0]) || /version$/i.test(this.name));
    return holds('number') && (ordered || !known.some(isCode)) ? 'number' : 'text';
  }

  private convert(value: string | number | boolean, record: SourceRecord): Scalar | undefined {
    const text = String(value);
    if (typeof value === 'number' && this.type !== 'boolean') {
      if (this.type === 'date') return Math.abs(value) < 1e11 ? value * 1000 : value;
      return this.type === 'text' && this.strict ? text : value;
    }
    if (this.type === 'text') return text;
    if (NO_VALUE.test(text)) return undefined;
    if (this.type === 'boolean' && BOOLEAN.test(text)) return String(YES.test(text));

    const readings = new Set(
      this.notation.readers.map((read) => read(text)).filter((reading) => reading !== undefined),
    );
    if (readings.size === 1) return [...readings][0];
    if (readings.size === 0 && !this.strict) return text;
    const found = `"${this.name}" is "${text.slice(0, 60)}", which`;
    if (readings.size > 1) throw recordError(record, `${found} can be read in two ways. Set ${this.notation.advice}.`);
    throw recordError(
      record,
      `${found} is not a ${this.type} like the others. Mend it, or give its type in "catalog.types".`,
    );
  }
}
