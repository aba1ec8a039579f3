import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readJudgments } from '../../scripts/evaluate/read-judgments.ts';
import { tempFolder } from '../support/folders.ts';

function read(files: Record<string, string | Uint8Array>, path = '.', queries?: string) {
  const folder = tempFolder(files);
  const judgments = readJudgments(join(folder, path), queries && join(folder, queries));
  return judgments.map(({ query, grades }) => [query, Object.fromEntries(grades)]);
}

describe('a list of queries and URLs', () => {
  const clean = 'reset password\t/account /faq\nrefunds, returns\t/billing\n';

  test.each([
    ['tabs', clean],
    ['a BOM and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le')],
    ['a title, a header and empty rows', `Our queries\n\nQuery\tURLs\n\t\n${clean}`],
    ['commas', 'reset password,/account,/faq\n"refunds, returns",/billing,\n'],
    ['semicolons and other columns', 'Note;URL;Query\nnew;/account /faq;reset password\n;/billing;refunds, returns'],
    ['a row for each URL', 'reset password\t/account\nrefunds, returns\t/billing\nreset password\tfaq.html#a\n'],
    ['every cell quoted', '"reset password"\t"/account /faq"\n"refunds, returns"\t"/billing"\n'],
  ])('reads the same with %s', (_, text) => {
    expect(read({ 'q.csv': text }, 'q.csv')).toEqual([
      ['reset password', { '/account': 1, '/faq': 1 }],
      ['refunds, returns', { '/billing': 1 }],
    ]);
  });

  test('takes no query for a comment, a header or a quoted cell', () => {
    const text = 'query\tquery.html\n# in patterns\t/a\n"a b"\t/a\n"""c d"" e"\t/a\n5" disk\t/a\n__proto__\t/a';
    const queries = read({ 'q.tsv': text }).map(([query]) => query);
    expect(queries).toEqual(['query', '# in patterns', '"a b"', '"c d" e', '5" disk', '__proto__']);
  });

  test('makes a set of each file in a folder', () => {
    const folder = tempFolder({ 'terms.tsv': 'a\t/a', 'typos.csv': 'b,/b', 'README.txt': 'About these' });
    expect(readJudgments(folder).map(({ set }) => set)).toEqual(['terms', 'typos']);
  });
});

describe('a graded collection', () => {
  const queries = '{"_id":"1","text":"wing flutter"}\n{"_id":"2","text":"heat"}\n{"_id":"3","text":"unjudged"}\n';
  const beir = 'query-id\tcorpus-id\tscore\n1\td1\t2\n1\td2\t1\n1\td3\t0\n2\td3\t0\n';
  const trec = '1 0 d1 2\n1  0  d2  1\n1 0 d3 -1\n2 0 d3 0\n';
  const topics = '<top>\n<num> Number: 001\n<title> wing\n flutter\n<desc> More\n</top>\n<top><num>2</num><title>heat';

  test.each([
    ['flat BEIR', { 'queries.jsonl': queries, 'qrels.tsv': beir }],
    ['BEIR with splits', { 'queries.jsonl': queries, 'qrels/test.tsv': beir, 'qrels/dev.tsv': '3\td9\t1' }],
    ['a named split', { 'queries.jsonl': queries, 'qrels/dev.tsv': beir }, 'qrels/dev.tsv'],
    ['TREC', { 'topics.1-2.txt': topics, 'qrels.1-2.txt': trec }],
    ['TREC under other names', { 'a.tsv': '1\twing flutter\n2\theat', 'b.txt': trec }, 'b.txt', 'a.tsv'],
  ])('reads from %s', (_, files, path?: string, queriesFile?: string) => {
    expect(read(files, path, queriesFile)).toEqual([['wing flutter', { d1: 2, d2: 1 }]]);
  });
});

test.each([
  [{ 'q.tsv': 'a\t/a\n\nb\t\nc\t/c' }, /q\.tsv, line 3: this row has no URL/],
  [{ 'q.csv': 'a,/a\n"b,/b\n' }, /q\.csv, line 2: Quoted field unterminated/],
  [{ 'q.tsv': '\n' }, /holds no query/],
  [{ 'qrels.tsv': '1\td\t1' }, /Name it with --queries/],
  [{ 'qrels.tsv': '1\td\t1\n1\te\thigh', 'queries.tsv': '1\ta' }, /qrels\.tsv, line 2: expected .* a grade/],
  [{ 'qrels.tsv': '2\td\t1', 'queries.tsv': '1\ta' }, /judges query "2", which .* does not have/],
  [{ 'qrels.tsv': '1\td\t1', 'queries.jsonl': '{"_id":"1","text":"a"}\n{"_id":' }, /queries\.jsonl, line 2/],
])('%j is refused with its place and cause', (files, message) => {
  expect(() => read(files)).toThrow(message);
});
