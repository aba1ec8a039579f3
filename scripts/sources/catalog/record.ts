import type { CatalogConfig, Config } from '../../config/config.ts';
import { UserError } from '../../user-error.ts';

/** One record of a catalog, and where it stands. */
export interface SourceRecord {
  fields: unknown;
  /** A file, or a word for records from code. */
  source: string;
  unit: 'line' | 'record';
  position: number;
}

export const TOO_LONG = 'a record is over the limit of 32 MB.';

export const recordError = ({ source, unit, position }: Omit<SourceRecord, 'fields'>, cause: string): UserError =>
  new UserError(`${source}, ${unit} ${position}: ${cause}`);

export const idNames = ({ id }: CatalogConfig): string[] => (id === undefined ? ['id', '_id'] : [id]);

export const signalFields = ({ signals }: Config): string[] => [
  ...new Set(signals.flatMap((signal) => (signal.kind === 'path' ? [] : signal.field))),
];

/** The fields that the configuration names, but for the id. */
export function namedFields(config: Config): string[] {
  const { catalog } = config;
  const { url, title, text, language, searchable, stored, filterable, sortable } = catalog;
  const names = [url, title, text, language, ...searchable, ...stored, ...filterable, ...sortable];
  return [...names, ...signalFields(config), ...catalog.types.keys()].filter((name) => name !== undefined);
}

export const fieldsInUse = (config: Config): string[] => [
  ...idNames(config.catalog),
  'url',
  'title',
  'text',
  ...namedFields(config),
];

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The same for `In stock`, `in_stock` and `inStock`. */
export const looseName = (name: string): string =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]/g, '');

/** Reads a field by its name, by another spelling of the name, or by a dotted path into nested objects. */
export function fieldReader(name: string): (fields: unknown) => unknown {
  const loose = looseName(name);
  const spellings = new Map<string, boolean>();
  const dot = name.indexOf('.');
  const path = dot > 0 ? [fieldReader(name.slice(0, dot)), fieldReader(name.slice(dot + 1))] : undefined;
  return (fields) => {
    if (!isObject(fields)) return undefined;
    if (Object.hasOwn(fields, name)) return fields[name];
    for (const key in fields) {
      if (!spellings.has(key)) spellings.set(key, looseName(key) === loose);
      if (spellings.get(key)) return fields[key];
    }
    if (!path) return undefined;
    const outer = path[0](fields);
    return Array.isArray(outer) ? outer.map(path[1]) : path[1](outer);
  };
}

export type Leaf = string | number | boolean;

const MAX_NESTING = 32;

/** The strings, numbers and booleans within a value, in order. */
export function leavesOf(value: unknown, record: SourceRecord, depth = 0): Leaf[] {
  if (typeof value === 'string' || typeof value === 'boolean') return [value];
  if (typeof value === 'number') return Number.isFinite(value) ? [value] : [];
  if (typeof value === 'bigint') return [String(value)];
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? [] : [value.toISOString()];
  if (typeof value !== 'object' || value === null) return [];
  if (depth === MAX_NESTING) throw recordError(record, `a value is nested more than ${MAX_NESTING} levels deep.`);
  return Object.values(value).flatMap((inner) => leavesOf(inner, record, depth + 1));
}
