import type { CatalogConfig, FieldType } from '../../config/config.ts';
import type { Scalar } from '../../indexer/document.ts';
import { tidy } from '../plain-text.ts';
import { dateFromNumber, formatDate } from './dates.ts';
import { LIST_SEPARATOR, listInCell, type Notation, notationOf } from './notation.ts';
import { fieldReader, type Leaf, leavesOf, recordError, type SourceRecord } from './record.ts';

const NO_VALUE = /^(#?n\/?a|null|none|nan|tbd|[-–—?])$/i;
const YES = /^(true|yes|y|1)$/i;
const BOOLEAN = /^(true|yes|y|1|false|no|n|0)$/i;
/** Digits that are names: a leading zero, a 16th digit or the plus of a phone number would be lost in a number. */
const CODE = /^0\d|^\d{16}|^\+[\d ]{8}/;

export interface ColumnUse {
  /** Sorted by or used as a signal, so that a stray word among numbers would spoil the order. */
  ordered: boolean;
  /** Every value is text, as in CSV, so lists too must be recognised. */
  cells: boolean;
  type?: FieldType;
}

export interface Reading {
  /** What it is ordered by. A date is milliseconds, and a boolean is `true` or `false` as text. */
  first: Scalar | undefined;
  /** Its distinct values, as a visitor would filter by them. */
  labels: Scalar[];
}

const MAX_REMEMBERED = 10_000;

const hasSeparator = (cell: unknown): boolean => typeof cell === 'string' && LIST_SEPARATOR.test(cell.trim());

/** A field whose values are compared. What they are, and how they are written, is learnt from a sample of records. */
export class Column {
  type: Exclude<FieldType, 'list'> = 'text';
  isList = false;
  private readonly name: string;
  private readonly read: (fields: unknown) => unknown;
  private readonly use: ColumnUse;
  private readonly catalog: CatalogConfig;
  private readonly strict: boolean;
  private notation: Notation = { readers: [], advice: '' };
  private readonly readings = new Map<unknown, Reading>();
  private learnt = false;
  private byCommas = true;

  constructor(name: string, use: ColumnUse, sample: SourceRecord[], catalog: CatalogConfig) {
    this.name = name;
    this.read = fieldReader(name);
    this.use = { ...use, type: catalog.types.get(name) ?? use.type };
    this.catalog = catalog;
    this.strict = use.ordered || this.use.type !== undefined;
    this.learn(sample);
  }

  /** Reading a date or a list is slow, and most columns repeat a few values. */
  reading(record: SourceRecord): Reading {
    // A field that the sample lacked is learnt from the first record that has it.
    if (!this.learnt) this.learn([record]);
    const written = this.read(record.fields);
    const known = this.readings.get(written);
    if (known) return known;
    const values = this.written(record)
      .map((leaf) => this.convert(leaf, record))
      .filter((value) => value !== undefined);
    const labels = values.map((value) =>
      this.type === 'date' && typeof value === 'number' ? formatDate(value) : value,
    );
    const reading = { first: values[0], labels: labels.length > 1 ? [...new Set(labels)] : labels };
    if (typeof written !== 'object' && this.readings.size < MAX_REMEMBERED) this.readings.set(written, reading);
    return reading;
  }

  private learn(sample: SourceRecord[]): void {
    const { type: declared, cells, ordered } = this.use;
    const written = (): Leaf[] => sample.flatMap((record) => this.written(record));
    this.isList = declared === 'list' || (!declared && cells && !ordered && this.holdsLists(written()));
    this.byCommas = this.isList && !sample.some(({ fields }) => hasSeparator(this.read(fields)));
    const values = written();
    this.learnt = values.some((value) => !NO_VALUE.test(String(value)));
    this.type = declared && declared !== 'list' ? declared : this.infer(values);
    if (this.type !== 'number' && this.type !== 'date') return;
    const { readers, advice } = notationOf(this.type, this.catalog);
    const texts = values.filter((value) => typeof value === 'string');
    const counts = readers.map((read) => texts.filter((text) => read(text) !== undefined).length);
    this.notation = { readers: readers.filter((_, index) => counts[index] === Math.max(...counts)), advice };
  }

  private written(record: SourceRecord): Leaf[] {
    const value = this.read(record.fields);
    return leavesOf(this.isList && typeof value === 'string' ? listInCell(value.trim(), this.byCommas) : value, record)
      .map((leaf) => (typeof leaf === 'string' ? tidy(leaf) : leaf))
      .filter((leaf) => leaf !== '');
  }

  /** A comma parts a list only under a plural name, or where a part also stands alone: `Smith, John` is one value. */
  private holdsLists(values: Leaf[]): boolean {
    if (this.infer(values) !== 'text') return false;
    const cells = new Set(values.map(String));
    const plural = /[^su]s$/i.test(this.name);
    return [...cells].some(
      (cell) =>
        /^\[.*\]$|[|;]/.test(cell) ||
        (cell.includes(',') && (plural || cell.split(',').some((part) => cells.has(part.trim())))),
    );
  }

  private infer(values: Leaf[]): Column['type'] {
    const { ordered } = this.use;
    const known = values.filter((value) => !NO_VALUE.test(String(value)));
    if (known.length === 0) return 'text';
    if (known.every((value) => /^(true|false)$/i.test(String(value)))) return 'boolean';
    const holds = (type: 'number' | 'date'): boolean => {
      const { readers } = notationOf(type, this.catalog);
      const fitting = known.filter((value) =>
        typeof value === 'string' ? readers.some((read) => read(value) !== undefined) : typeof value === type,
      );
      return ordered ? fitting.length > known.length / 2 : fitting.length === known.length;
    };
    if (holds('date')) return 'date';
    const isCode = (value: unknown): boolean =>
      typeof value === 'string' && (CODE.test(value) || /version$/i.test(this.name));
    return holds('number') && (ordered || !known.some(isCode)) ? 'number' : 'text';
  }

  private convert(value: Leaf, record: SourceRecord): Scalar | undefined {
    const text = String(value);
    const time = this.type === 'date' && /^-?\d+(\.\d+)?$/.test(text) ? dateFromNumber(Number(text)) : undefined;
    if (time !== undefined) return time;
    if (typeof value === 'number' && (this.type === 'number' || this.type === 'text')) {
      return this.type === 'text' && this.strict ? text : value;
    }
    if (this.type === 'text' || (this.type === 'number' && !this.strict && CODE.test(text))) return text;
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
