import Papa from 'papaparse';
import { readText } from '../sources/text-file.ts';
import { UserError } from '../user-error.ts';

export interface Row {
  /** The file and line, for messages. */
  place: string;
  cells: string[];
}

const QUOTED = /^"((?:[^"]|"")*)"$/;

/**
 * In a tab-separated file a quoted query is a phrase. Only a spreadsheet's quotes are taken off: it doubles the quotes
 * within a cell, or else quotes the answers too.
 */
function tabbedCells(line: string): string[] {
  const cells = line.split('\t').map((cell) => cell.trim());
  const allQuoted = cells.every((cell) => !cell || QUOTED.test(cell));
  return cells.map((cell, column) =>
    allQuoted || column > 0 || cell.includes('""') ? (QUOTED.exec(cell)?.[1].replaceAll('""', '"') ?? cell) : cell,
  );
}

function csvRows(file: string, text: string): string[][] {
  const { delimiter } = Papa.parse(text, { preview: 20, skipEmptyLines: 'greedy' }).meta;
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  if (errors.length) throw new UserError(`${file}, line ${(errors[0].row ?? 0) + 1}: ${errors[0].message}.`);
  return data.map((cells) => cells.map((cell) => cell.trim()));
}

export const readLines = (file: string): string[] => readText(file).split(/\r\n?|\n/);

/** The rows of a tab-, comma- or semicolon-separated file that are not empty. */
export function readRows(file: string): Row[] {
  const lines = readLines(file);
  const tabbed = lines.filter((line) => line.includes('\t')).length * 2 >= lines.filter((line) => line.trim()).length;
  return (tabbed ? lines.map(tabbedCells) : csvRows(file, lines.join('\n')))
    .map((cells, at) => ({ place: `${file}, line ${at + 1}`, cells }))
    .filter(({ cells }) => cells.some(Boolean));
}

export interface Table {
  /** The columns whose heading matches, or undefined when the table has no header. */
  columns: (heading: RegExp) => number[] | undefined;
  rows: Row[];
}

/** A header is the first row that has all the required headings. What stands above it is a title, and is dropped. */
export function splitHeader(rows: Row[], required: RegExp[]): Table {
  const find = ({ cells }: Row, heading: RegExp): number[] =>
    cells.flatMap((cell, column) => (heading.test(cell.toLowerCase().replace(/[^a-z]/g, '')) ? [column] : []));
  const at = rows.findIndex(
    (row) => !row.cells.some((cell) => /[./]\w/.test(cell)) && required.every((heading) => find(row, heading).length),
  );
  return { columns: (heading) => (at < 0 ? undefined : find(rows[at], heading)), rows: rows.slice(at + 1) };
}
