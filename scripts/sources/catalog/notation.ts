import type { CatalogConfig } from '../../config/config.ts';
import { parseDate } from './dates.ts';
import { parseNumber } from './numbers.ts';

/** Two ways to read a number or a date, and the setting that chooses between them. */
export interface Notation {
  readers: ((text: string) => number | undefined)[];
  advice: string;
}

export function notationOf(type: 'number' | 'date', catalog: CatalogConfig): Notation {
  if (type === 'number') {
    const marks = catalog.decimalMark ? [catalog.decimalMark] : (['.', ','] as const);
    const readers = marks.map((mark) => (text: string) => parseNumber(text, mark));
    return { readers, advice: '"catalog.decimalMark" to "." or ","' };
  }
  const orders = catalog.dateOrder ? [catalog.dateOrder] : (['day-first', 'month-first'] as const);
  const readers = orders.map((order) => (text: string) => parseDate(text, order));
  return { readers, advice: '"catalog.dateOrder" to "day-first" or "month-first"' };
}

export function listInCell(cell: string): unknown {
  try {
    if (cell.startsWith('[')) return JSON.parse(cell);
  } catch {
    // Not JSON, but perhaps a list as Python prints it.
  }
  const items = cell.replace(/^\[(.*)\]$/s, '$1').split(/[|;\n]/.test(cell) ? /[|;\n]/ : ',');
  return items.map((item) => item.trim().replace(/^'(.*)'$/, '$1'));
}
