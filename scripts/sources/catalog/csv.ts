import Papa from 'papaparse';
import type { Config } from '../../config/config.ts';
import { UserError } from '../../user-error.ts';
import { MAX_PAGE_BYTES } from '../text-file.ts';
import { fieldsInUse, idNames, looseName, recordError, type SourceRecord, TOO_LONG } from './record.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** How many rows of titles and notes may stand above the header. */
const MAX_ROWS_ABOVE = 50;

interface Header {
  delimiter: string;
  row: number;
  cells: string[];
  idColumn: number;
}

interface Row {
  cells: string[];
  position: number;
}

/** The header is the first row that names the id's column, which also settles the delimiter. */
function findHeader(start: string, source: string, config: Config): Header {
  const wanted = idNames(config.catalog).map(looseName);
  const preview = (delimiter: string): string[][] =>
    Papa.parse<string[]>(start, { delimiter, newline: '\n', preview: MAX_ROWS_ABOVE }).data;
  const tables = DELIMITERS.map(preview);
  const headers = tables.flatMap((rows, index) =>
    rows.flatMap((cells, row): Header[] => {
      const idColumn = cells.findIndex((cell) => wanted.includes(looseName(cell)));
      return idColumn >= 0 && cells.length > 1 ? [{ delimiter: DELIMITERS[index], row, cells, idColumn }] : [];
    }),
  );
  if (headers.length > 0) return headers.reduce((first, other) => (other.row < first.row ? other : first));
  const [widest] = tables.map((rows) => rows[0] ?? []).sort((a, b) => b.length - a.length);
  throw new UserError(
    `${source}, line 1: no header row has a column named "${idNames(config.catalog)[0]}" beside others. The first row ` +
      `has: ${widest.join(', ').slice(0, 200)}. "catalog.id" can name another column.`,
  );
}

function* rowsOf(chunks: Iterable<string>, source: string, { delimiter, cells }: Header): Generator<Row> {
  // Someone who types a space after each comma also types one before a quoted cell.
  const spaced = cells[1].startsWith(' ') ? new RegExp(`([${delimiter}]) +"(?!"[^${delimiter}\\n])`, 'g') : undefined;
  let position = 1;
  let rest = '';
  function* parse(written: string, more: boolean): Generator<Row> {
    const text = spaced ? written.replace(spaced, '$1"') : written;
    const result: Papa.ParseResult<string[]> = new Papa.Parser({ delimiter, newline: '\n' }).parse(text, 0, more);
    rest = text.slice(result.meta.cursor);
    for (const [row, cells] of result.data.entries()) {
      if (result.errors[0]?.row === row) {
        const cause = 'a quoted cell is not closed. A quote inside a cell must be doubled, as in "a 5"" nail".';
        throw recordError({ source, unit: 'line', position }, cause);
      }
      yield { cells, position: position++ };
      for (const cell of cells) if (cell.includes('\n')) position += cell.split('\n').length - 1;
    }
  }
  for (const chunk of chunks) {
    yield* parse(rest + chunk, true);
    if (rest.length > MAX_PAGE_BYTES) throw recordError({ source, unit: 'line', position }, TOO_LONG);
  }
  yield* parse(rest, false);
}

function checkNames(names: string[], place: Omit<SourceRecord, 'fields'>, config: Config): void {
  for (const used of fieldsInUse(config)) {
    const exact = names.filter((name) => name === used);
    const found = exact.length > 0 ? exact : names.filter((name) => looseName(name) === looseName(used));
    if (found.length > 1) throw recordError(place, `two columns are named "${used}". Rename one.`);
  }
}

const isBlank = (cell: string): boolean => cell.trim() === '';
/** A spreadsheet's row of sums: a label, and no other words. */
const isTotal = (cells: string[]): boolean =>
  /^\s*(grand |sub)?(totals?|sum)\b:?\s*$/i.test(cells[0]) && !cells.slice(1).some((cell) => /\p{L}/u.test(cell));
/** Spreadsheets write `="007"` to keep a number as text. */
const plainCell = (cell: string): string => (cell[0] === '=' ? cell.replace(/^="(.*)"$/s, '$1') : cell);

/** Streams the rows of a table as records whose values are all text. `start` is the file's first chunk. */
export function* csvRecords(
  chunks: Iterable<string>,
  start: string,
  source: string,
  config: Config,
): Generator<SourceRecord> {
  const header = findHeader(start, source, config);
  const names = header.cells.map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'));
  const width = names.findLastIndex((name) => name !== '') + 1;
  // Copies of this own every name, even `__proto__`, and share one shape.
  const blank = Object.fromEntries(names.slice(0, width).map((name) => [name, '']));
  let row = 0;
  for (const { cells, position } of rowsOf(chunks, source, header)) {
    const fields = { ...blank };
    const record: SourceRecord = { fields, source, unit: 'line', position };
    if (row === header.row) checkNames(names, record, config);
    if (row++ <= header.row || cells.every(isBlank)) continue;
    // Files that were joined repeat their header.
    if (cells.every((cell, column) => cell.trim() === (names[column] ?? ''))) continue;
    if (isTotal(cells)) continue;
    if (cells.length === 1 || !cells.slice(width).every(isBlank)) {
      throw recordError(
        record,
        `this row has ${cells.length === 1 ? '1 cell' : `${cells.length} cells`}, and the header has ${width}. ` +
          `A cell that holds ${JSON.stringify(header.delimiter)} or a line break must be in double quotes.`,
      );
    }
    // The id is kept to the end, and a slice would keep its whole chunk in memory.
    cells[header.idColumn] = Buffer.from(cells[header.idColumn] ?? '').toString();
    for (let column = 0; column < width; column++) fields[names[column]] = plainCell(cells[column] ?? '');
    yield record;
  }
}
