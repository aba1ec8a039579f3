import { parse } from 'node:path';
import { UserError } from '../user-error.ts';
import { type Judgment, pageName } from './judgment.ts';
import { readRows, splitHeader } from './table.ts';

const QUERY = /^(search)?(q|query|queries|terms?|search|question|keywords?)$/;
const ANSWER = /^(right|expected|relevant)?(urls?|pages?|answers?|links?|paths?|expected)$/;

/** Reads rows of a query and the URLs of its right pages. Rows with the same query add up. */
export function readPageList(file: string): Judgment[] {
  const { columns, rows } = splitHeader(readRows(file), [QUERY, ANSWER]);
  const queryColumn = columns(QUERY)?.[0] ?? 0;
  const answerColumns = columns(ANSWER);
  const judgments = new Map<string, Judgment>();
  for (const { place, cells } of rows) {
    const query = cells[queryColumn];
    const answers = answerColumns?.map((column) => cells[column]) ?? cells.slice(1);
    const urls = answers.join(' ').match(/\S+/g);
    if (!query || !urls) {
      throw new UserError(
        `${place}: this row has no ${query ? 'URL' : 'query'}. Write a query, a tab, and the URLs of its right pages.`,
      );
    }
    const judgment = judgments.get(query) ?? { set: parse(file).name, query, by: 'page', grades: new Map() };
    for (const url of urls) judgment.grades.set(pageName(url.replace(/[,;]$/, '')), 1);
    judgments.set(query, judgment);
  }
  return [...judgments.values()];
}
