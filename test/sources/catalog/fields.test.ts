import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseConfig } from '../../../scripts/config/parse-config.ts';
import { documentsFromRecords } from '../../../scripts/sources/documents-from-records.ts';
import { runCli } from '../../support/cli.ts';
import { readFiles, tempFolder } from '../../support/folders.ts';
import { readInput } from '../read-input.ts';

async function column(cells: string[], catalog: object, name = 'value') {
  const table = `id,title,${name}\n${cells.map((cell, id) => `${id},T,"${cell}"`).join('\n')}`;
  const { documents } = await readInput({ 'a.csv': table }, { catalog: { filterable: name, ...catalog } }, 'a.csv');
  return documents.flatMap(({ filters = [] }) => filters.map(([, value]) => value));
}

test('fields are mapped, and one that nobody named reaches no value of the index', async () => {
  const record = { sku: 'A1', name: 'Lamp', maker: { name: 'Acme' }, price: 9.5, tags: ['x', 'y'], cost: 'zzsecret' };
  const catalog = {
    id: 'sku',
    title: 'name',
    searchable: 'maker.name',
    stored: 'price',
    filterable: 'tags',
    sortable: 'price',
  };
  const cwd = tempFolder({ 'a.json': JSON.stringify([record]), 'edge25.config.json': JSON.stringify({ catalog }) });
  expect((await runCli(['build', 'a.json', '--out', 'out'], { cwd })).code).toBe(0);
  const hits = async (text: string) =>
    JSON.parse((await runCli(['query', 'out', '--json', '--', text], { cwd })).stdout).hits;
  const [hit] = await hits('acme');
  expect([hit.id, hit.title, hit.meta]).toEqual(['A1', 'Lamp', { price: 9.5 }]);
  expect(await hits('zzsecret')).toEqual([]);
  const bytes = Buffer.concat([...readFiles(join(cwd, 'out')).values()]);
  expect([bytes.includes('Lamp'), bytes.includes('zzsecret')]).toEqual([true, false]);
});

test.each([
  [['$1,299.00', '5', 'n/a', ''], {}, [1299, 5]],
  [['1.299,50 €', '1,234'], {}, [1299.5, 1.234]],
  [['1,234'], { decimalMark: '.' }, [1234]],
  [['02134', '90210'], {}, ['02134', '90210']],
  [['3.10', '3.1'], { types: { value: 'text' } }, ['3.10', '3.1']],
  [['TRUE', 'false'], {}, ['true', 'false']],
  [['25/03/2024', '01/02/2024', 'March 5, 2024'], {}, ['2024-03-25', '2024-02-01', '2024-03-05']],
  [['01/02/2024'], { dateOrder: 'month-first' }, ['2024-01-02']],
  [['45376', '20240325', '1711324800'], { types: { value: 'date' } }, ['2024-03-25', '2024-03-25', '2024-03-25']],
  [['red|blue', "['a', 'b']"], {}, ['red', 'blue', 'a', 'b']],
  [['Smith, John'], {}, ['Smith, John']],
  [['Smith, John; Doe, Jane', 'Roe, Ann'], {}, ['Smith, John', 'Doe, Jane', 'Roe, Ann']],
  [['+49 301 234 567'], {}, ['+49 301 234 567']],
  [['2024-01-01 25:61'], {}, ['2024-01-01 25:61']],
])('cells %j with %j are %j', async (cells, catalog, values) => expect(await column(cells, catalog)).toEqual(values));

test.each([
  [['1,234'], /line 2: "value" is "1,234".*"catalog\.decimalMark"/],
  [['01/02/2024'], /line 2: .*"catalog\.dateOrder"/],
  [['1', '2', 'about 3'], /line 4: "value" is "about 3", which is not a number/],
])('cells %j are not guessed at', (cells, message) =>
  expect(column(cells, { sortable: 'value' })).rejects.toThrow(message),
);

test('values that first appear late in a file are read like early ones', async () => {
  expect(await column([...Array(6000).fill(''), '9', '10'], { sortable: 'value' })).toEqual([9, 10]);
  expect((await column([...Array(6000).fill('90210'), '02134'], {})).at(-1)).toBe('02134');
});

test.each([
  ['a.csv', 'id,title,__proto__\n1,A,x'],
  ['a.json', '[{"id": 1, "title": "A", "__proto__": "x"}]'],
  ['a.jsonl', '{"id": 1, "title": "A", "__proto__": "x"}'],
])('no field name is special in %s', async (name, contents) => {
  const catalog = { stored: ['__proto__', 'constructor'] };
  const { documents, warnings } = await readInput({ [name]: contents }, { catalog }, name);
  expect(JSON.stringify(documents[0].meta)).toBe('{"__proto__":"x"}');
  expect(warnings).toEqual([expect.stringContaining('no record has the configured field "constructor"')]);
});

const readRecord = (fields: object, config = {}) =>
  readInput({ 'a.jsonl': JSON.stringify({ id: 1, ...fields }) }, config, 'a.jsonl');

test('a title or text under a name that nobody gave is pointed out', async () => {
  const warnings = async (fields: object, config = {}) => (await readRecord(fields, config)).warnings.join();
  expect(await warnings({ title: 'A', content: 'b' })).toMatch(
    /no record has a text.*ignored: content\. "catalog.text"/,
  );
  expect(await warnings({ name: 'A', text: 'b' })).toMatch(/no record has a title.*ignored: name\. "catalog.title"/);
  expect(await warnings({ title: 'A', text: 'b', cost: 1 })).toBe('');
  expect(await warnings({ title: 'A', Maker: { name: 'b' } }, { catalog: { stored: 'maker.name' } })).toBe('');
});

test("a record's language, its own or the configured one, is a filter", async () => {
  const config = { language: 'de', catalog: { language: 'locale' } };
  const filters = async (locale: string) => (await readRecord({ title: 'A', locale }, config)).documents[0].filters;
  expect([await filters('pt_br'), await filters('')]).toEqual([[['lang', 'pt-BR']], [['lang', 'de']]]);
  await expect(filters('French')).rejects.toThrow(/line 1: "locale" is "French", which is not a tag/);
});

test('a host with no scheme is not taken for a folder', () =>
  expect(readRecord({ title: 'A', url: 'www.example.com/a' })).rejects.toThrow(/"www.example.com\/a", which is not/));

test('records from code follow the same rules, and feed signals', async () => {
  const config = parseConfig({ baseUrl: '/shop/', signals: [{ kind: 'recency', field: 'added' }] });
  const documents = documentsFromRecords([{ _id: 7, url: 'p/7', title: ' A\n b ', added: new Date(1e12) }], config);
  expect((await documents.next()).value).toMatchObject({
    id: '7',
    url: '/shop/p/7',
    title: 'A b',
    signals: [['added', 1e12]],
  });
});
