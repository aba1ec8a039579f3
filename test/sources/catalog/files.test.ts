import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { runCli } from '../../support/cli.ts';
import { tempFolder } from '../../support/folders.ts';
import { readInput } from '../read-input.ts';

const read = async (name: string, contents: string | Uint8Array, config = {}) =>
  (await readInput({ [name]: contents }, config, name)).documents;
const brief = async (...args: Parameters<typeof read>) =>
  (await read(...args)).map(({ id, title, sections }) => [id, title, sections[0].text]);

const records = [
  { id: '2', title: 'Café', text: 'Oak, "solid" <b>' },
  { id: '1', title: 'Lamp', text: 'Warm' },
];
const lines = records.map((record) => JSON.stringify(record));
const csv = 'id,title,text\n2,Café,"Oak, ""solid""\n<b>"\n1,Lamp,Warm\n';

test.each([
  ['a.json', JSON.stringify(records)],
  ['a.json', JSON.stringify({ count: 2, tags: ['a'], data: { items: records } }, null, 2)],
  ['a.json', lines.join('\n')],
  ['a.jsonl', `\ufeff${lines.join('\r\n\r\n')}`],
  ['a.NDJSON', records.map((record) => JSON.stringify(record, null, 2)).join('\n')],
  ['a.jsonl', JSON.stringify(records)],
  ['a.csv', csv],
  ['a.csv', Buffer.from(`\ufeff${csv.replaceAll('\n', '\r\n')}`, 'utf16le')],
  [
    'a.csv',
    'sep=;\nOur products, 2024\n\nID;Title;Text;\n="2";Café;"Oak, ""solid"" <b>";\n;;;\n1;Lamp;Warm;\nTotal;;3;',
  ],
  ['a.csv', 'id, title, text\n2, Café, "Oak, ""solid"" <b>"\nid, title, text\n1, Lamp, Warm'],
  ['a.tsv', '_id\ttitle\ttext\n2\tCafé\tOak, "solid" <b>\n1\tLamp\tWarm'],
])('%s gives the records as written, in order: case %#', async (name, contents) =>
  expect(await brief(name, contents)).toEqual(records.map(Object.values)),
);

test('the configuration settles an encoding, and which list holds the records', async () => {
  const expected = records.map(Object.values);
  expect(await brief('a.csv', Buffer.from(csv, 'latin1'), { catalog: { encoding: 'windows-1252' } })).toEqual(expected);
  const wrapped = JSON.stringify({ shops: [{ id: 9 }], items: records });
  expect(await brief('a.json', wrapped, { catalog: { records: 'items' } })).toEqual(expected);
});

test('any text survives each format, across the chunks that a file is read in', async () => {
  const texts = fc.sample(fc.string({ unit: fc.constantFrom(...'a é😀,;"\n\\{]'), maxLength: 200, size: 'max' }), 7000);
  const many = texts.map((text, id) => ({ id: `${id}`, title: 'T', text }));
  const expected = many.map(({ id, text }) => [id, 'T', text.replace(/\s+/g, ' ').trim()]);
  expect(await brief('a.csv', Papa.unparse(many))).toEqual(expected);
  expect(await brief('a.json', JSON.stringify({ many }))).toEqual(expected);
  expect(await brief('a.jsonl', many.map((record) => JSON.stringify(record)).join('\n'))).toEqual(expected);
});

test.each([
  ['a.jsonl', `${lines[0]}\n\n{"id": 3,`, /a\.jsonl, line 3: this is not valid JSON/],
  ['a.jsonl', `${lines[0]}\n${lines[0]}`, /a\.jsonl, line 2: duplicate id "2", which line 1 has too/],
  ['a.jsonl', `${lines[0]}\n7`, /line 2: a record must be an object/],
  ['a.jsonl', '{"sku": 1, "title": "A"}', /line 1: .*no "id" or "_id".*sku, title/],
  ['a.jsonl', '{"id": 12345678901234567890, "title": "A"}', /too many digits/],
  ['a.jsonl', '{"id": "x", "title": "A", "url": "JavaScript:alert(1)"}', /line 1: record "x" has the URL/],
  ['a.jsonl', '{"id": "x", "title": "A", "url": "\\u0001java\\tscript:alert(1)"}', /line 1: record "x" has the URL/],
  ['a.jsonl', '{"id": 1, "name": "A"}', /no record has a title or text.*id, name/],
  ['a.jsonl', '', /a\.jsonl has no records/],
  ['a.json', `[\n${lines[0]},\n{"id" 1}]`, /a\.json, line 3: this is not valid JSON/],
  ['a.json', `[\n${lines[0]},\n`, /a\.json, line 3: .*ends in the middle/],
  ['a.json', '[{"id": 1, "title": "A"}, {"id": "1"}]', /record 2: duplicate id "1", which record 1/],
  ['a.json', JSON.stringify({ a: records, b: records }), /"catalog\.records" to "a" or "b"/],
  ['a.json', `[{"id": 1, "text": ${'['.repeat(9000)}${']'.repeat(9000)}}]`, /record 1: .*nested/],
  ['a.csv', `${csv}3,"Open,x\n4,B,y`, /a\.csv, line 5: a quoted cell is not closed/],
  ['a.csv', `${csv}3,One,two,three`, /a\.csv, line 5: this row has 4 cells, and the header has 3/],
  ['a.csv', `${csv}2,Again,x`, /line 5: duplicate id "2", which line 2/],
  ['a.csv', 'sku;name\n1;A', /no header row has a column named "id".*sku, name/],
  ['a.csv', 'id,title,title\n1,A,B', /line 1: two columns are named "title"/],
  ['a.csv', Buffer.from(csv, 'latin1'), /a\.csv, line 2: .*"catalog\.encoding"/],
])('a malformed %s is refused with its place and cause: case %#', (name, contents, message) =>
  expect(read(name, contents)).rejects.toThrow(message),
);

test('an id may not repeat in another input', async () => {
  const cwd = tempFolder({ 'a.csv': csv, 'b.jsonl': lines[1] });
  const { code, stderr } = await runCli(['build', 'a.csv', 'b.jsonl', '--out', 'out'], { cwd });
  expect([code, stderr]).toEqual([
    1,
    expect.stringContaining('b.jsonl, line 1: duplicate id "1", which an earlier input'),
  ]);
});
