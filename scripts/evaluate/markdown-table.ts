/** A Markdown table, padded so that it also reads well in a terminal. Columns of figures align to the right. */
export function markdownTable(header: string[], rows: string[][]): string {
  // A control character in a query or a URL must not reach the terminal.
  const cells = [header, ...rows].map((row) => row.map((cell) => cell.replaceAll('|', '\\|').replace(/\p{Cc}/gu, ' ')));
  const widths = header.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column].length), 3));
  const isFigure = header.map((_, column) => column > 0 && rows.every((row) => /^([+-]?\d|[-–]$|$)/.test(row[column])));
  const rule = widths.map((width, column) => (isFigure[column] ? ':' : '').padStart(width, '-'));
  const line = (row: string[]): string =>
    `| ${row.map((cell, column) => cell[isFigure[column] ? 'padStart' : 'padEnd'](widths[column])).join(' | ')} |`;
  return [cells[0], rule, ...cells.slice(1)].map(line).join('\n');
}
