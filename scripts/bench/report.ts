import { markdownTable } from '../evaluate/markdown-table.ts';
import type { Cell, Table } from './measure.ts';

/** Three significant digits, but never fewer than the whole part has. */
export function formatCell(cell: Cell | undefined): string {
  if (typeof cell !== 'number') return cell ?? '–';
  return cell.toLocaleString(
    'en',
    Math.abs(cell) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

export function toMarkdown({ title, rows }: Table): string {
  const header = [...new Set(rows.flatMap(Object.keys))];
  const cells = rows.map((row) => header.map((heading) => formatCell(row[heading])));
  return `### ${title}\n\n${markdownTable(header, cells)}\n`;
}
