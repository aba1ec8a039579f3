import { type CatalogConfig, DATE_ORDERS, DECIMAL_MARKS } from '../../config/config.ts';
import { parseDate } from './dates.ts';
import { parseNumber } from './numbers.ts';

/** Two ways to read a number or a date, and the setting that chooses between them. */
export interface Notation {
  readers: ((text: string) => number | undefined)[];
  advice: string;
}

export function notationOf(type: 'number' | 'date', catalog: CatalogConfig): Notation {
  if (type === 'number') {
    const marks = catalog.decimalMark ? [catalog.decimalMark] : DECIMAL_MARKS;
    const readers = marks.map((mark) => (text: string) => parseNumber(text, mark));
    return { readers, advice: '"catalog.decimalMark" to "." or ","' };
  }
  const orders = catalog.dateOrder ? [catalog.dateOrder] : DATE_ORDERS;
  const readers = orders.map((order) => (text: string) => parseDate(text, order));
  return { readers, advice: '"catalog.dateOrder" to "day-first" or "month-first"' };
}

/** What parts a list before a comma does. */
export const LIST_SEPARATOR = /[|;\n]/;

/** `byCommas` is false in a column that has other separators, where `Smith, John` is one item. */
export function listInCell(cell: string, byCommas: boolean): unknown {
  try {
    if (cell.startsWith('[')) return JSON.parse(cell);
  } catch {
    // Not JSON, but perhaps a list as Python prints it.
  }
  const inner = cell.replace(/^\[(.*)\]$/s, '$1');
  const items = inner.split((byCommas || inner !== cell) && !LIST_SEPARATOR.test(cell) ? ',' : LIST_SEPARATOR);
  return items.map((item) => item.trim().replace(/^'(.*)'$/, '$1'));
}
