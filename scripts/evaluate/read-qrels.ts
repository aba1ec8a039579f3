import { UserError } from '../user-error.ts';
import type { Judgment } from './judgment.ts';
import { type Row, readLines, readRows, splitHeader } from './table.ts';

const QUERY_ID = /^(query|topic|q)(id)?$/;
const DOCUMENT_ID = /^(corpus|doc|document)(id|no)?$/;
const GRADE = /^(score|grade|rel|relevance)$/;

/** TREC writes topic 51 as `051` among its topics and as `51` in its judgments. A data frame may save it as `51.0`. */
const topicId = (id: string): string => id.replace(/^0*(\d+)(\.0+)?$/, '$1');

const spaced = ({ place, cells }: Row): Row => ({ place, cells: cells.length > 1 ? cells : cells[0].split(/\s+/) });

/** BEIR's rows are `query document grade`. TREC's have an unused second column. */
function readGrades(file: string): Map<string, Judgment['grades']> {
  const headings = [QUERY_ID, DOCUMENT_ID, GRADE];
  const { columns, rows } = splitHeader(readRows(file).map(spaced), headings);
  const named = headings.flatMap((heading) => columns(heading)?.[0] ?? []);
  const grades = new Map<string, Judgment['grades']>();
  for (const { place, cells } of rows) {
    const width = cells.findLastIndex(Boolean) + 1;
    const order = named.length ? named : ({ 3: [0, 1, 2], 4: [0, 2, 3] }[width] ?? []);
    const [query, document, grade] = order.map((column) => cells[column]);
    if (!query || !document || !grade || !Number.isFinite(Number(grade))) {
      throw new UserError(
        `${place}: expected a query's id, a document's id and a grade, but got "${cells.join(' ')}".`,
      );
    }
    const id = topicId(query);
    if (Number(grade) > 0) grades.set(id, (grades.get(id) ?? new Map()).set(document, Number(grade)));
  }
  return grades;
}

function jsonQuery(line: string, place: string): [string, string] {
  try {
    const { _id, id = _id, text } = JSON.parse(line);
    if (id == null || typeof text !== 'string') throw new Error('a query needs "_id" and "text"');
    return [String(id), text];
  } catch (error) {
    throw new UserError(`${place}: ${(error as Error).message}.`);
  }
}

function trecTopic(topic: string, place: string): [string, string] {
  const id = /<num>\s*(?:Number:)?\s*([^\s<]+)/i.exec(topic)?.[1];
  const title = /<title>\s*(?:Topic:)?([^<]+)/i.exec(topic)?.[1];
  if (!id || !title) throw new UserError(`${place} needs <num> and <title>.`);
  return [id, title.replace(/\s+/g, ' ').trim()];
}

/** Pairs of an id and a query, from BEIR's JSON Lines, TREC's topics, or rows of the two. */
function readQueries(file: string): [string, string][] {
  const lines = readLines(file);
  const text = lines.join('\n').trimStart();
  if (text.startsWith('{'))
    return lines.flatMap((line, at) => (line.trim() ? [jsonQuery(line, `${file}, line ${at + 1}`)] : []));
  const topics = text.split(/<top>/i).slice(1);
  if (topics.length) return topics.map((topic, at) => trecTopic(topic, `${file}, topic ${at + 1}`));
  return readRows(file).map(({ place, cells: [id, query] }) => {
    if (!query) throw new UserError(`${place}: expected a query's id, a tab and its text.`);
    return [id, query];
  });
}

export interface Collection {
  name: string;
  qrels: string;
  queries: string;
}

/** Queries with no relevant document are left out, as trec_eval leaves them. */
export function readQrels({ name, qrels, queries }: Collection): Judgment[] {
  const texts = new Map(readQueries(queries).map(([id, text]) => [topicId(id), text]));
  return [...readGrades(qrels)].map(([id, grades]) => {
    const query = texts.get(id);
    if (query === undefined) throw new UserError(`${qrels} judges query "${id}", which ${queries} does not have.`);
    return { set: name, query, by: 'id', grades };
  });
}
