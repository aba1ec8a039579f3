import type { Bindings } from '../../../src/worker/bindings.ts';
import type { Page } from '../peers/page.ts';
import { queryIn, withProbes } from './probe.ts';

interface Statement {
  bind(...values: string[]): Statement;
  all(): Promise<{ results: unknown[] }>;
}

interface Database {
  prepare(sql: string): Statement;
  batch(statements: Statement[]): Promise<unknown>;
}

// Ordering by the built-in rank lets FTS5 make snippets for the ten best pages alone.
const SEARCH = `SELECT id, title, rank, snippet(pages, 3, '<mark>', '</mark>', '…', 24) AS snippet
  FROM pages WHERE pages MATCH ? ORDER BY rank LIMIT 10`;

async function load(database: Database, pages: Page[]): Promise<Response> {
  const insert = database.prepare('INSERT INTO pages VALUES (?, ?, ?, ?)');
  await database.batch([
    database.prepare(
      "CREATE VIRTUAL TABLE pages USING fts5(id UNINDEXED, title, headings, text, tokenize='porter unicode61')",
    ),
    database.prepare("INSERT INTO pages(pages, rank) VALUES ('rank', 'bm25(0, 10, 5, 1)')"),
    ...pages.map(({ id, title, headings, text }) => insert.bind(id, title, headings, text)),
    database.prepare("INSERT INTO pages(pages) VALUES ('optimize')"),
  ]);
  return new Response('');
}

export default withProbes<Bindings & { DB: Database }>({
  async fetch(request, { DB }) {
    if (request.method === 'POST') return load(DB, (await request.json()) as Page[]);
    const words = queryIn(request).match(/[\p{L}\p{N}_]+/gu);
    if (!words) return Response.json({ hits: [] });
    const anyWord = `${words.map((word) => `"${word}"`).join(' OR ')}*`;
    return Response.json({ hits: (await DB.prepare(SEARCH).bind(anyWord).all()).results });
  },
});
