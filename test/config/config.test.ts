import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toJsonSchema } from '@valibot/to-json-schema';
import { expect, test } from 'vitest';
import { indexSettings } from '../../scripts/config/index-settings.ts';
import { loadConfig } from '../../scripts/config/load.ts';
import { parseConfig } from '../../scripts/config/parse-config.ts';
import { configSchema } from '../../scripts/config/schema.ts';
import { tempFolder } from '../support/folders.ts';

const load = (text: string, flags = {}) =>
  loadConfig({ config: join(tempFolder({ 'c.json': text }), 'c.json'), ...flags });

test('the shipped JSON Schema is that of the validator (vitest -u rewrites it)', () =>
  expect(`${JSON.stringify(toJsonSchema(configSchema), null, 2)}\n`).toMatchFileSnapshot('../../config.schema.json'));

test('the documented examples are valid, and every setting is documented', () => {
  const pages = ['configuration', 'catalogs'].map((name) => readFileSync(`docs/${name}.md`, 'utf8')).join('');
  const examples = [...pages.matchAll(/```json\n(.*?)```/gs)];
  expect(examples.length).toBeGreaterThan(2);
  for (const [, example] of examples) parseConfig(JSON.parse(example));
  const keys = [configSchema, configSchema.entries.catalog.wrapped].flatMap(({ entries }) => Object.keys(entries));
  expect(keys.filter((key) => !pages.includes(`\`${key}\``))).toEqual([]);
});

test('settings reach the indexer', async () => {
  const config = await load(`\ufeff{
    // Comments and final commas are allowed.
    "catalog": { "searchable": ["title", "brand", "slug"], "filterable": "brand", "sortable": "price" },
    "ranking": { "b": 0.3, "fields": { "brand": { "weight": 2 } } },
    "synonyms": [["tv", "television"], { "from": "k8s", "to": "kubernetes" }],
    "signals": [{ "kind": "popularity", "field": "sold" }, { "kind": "value", "field": "stage", "factors": { "prototype": 0.5 } }],
    "private": true,
    "origins": "https://Docs.example.com/",
  }`);
  expect(indexSettings(config)).toEqual({
    extraFields: ['meta', 'brand', 'catalog.slug'],
    filterKeys: ['brand'],
    sortKeys: ['price'],
    tuning: { b: 0.3, fields: { brand: { weight: 2 } } },
    synonyms: [
      { from: 'tv', to: ['television'] },
      { from: 'television', to: ['tv'] },
      { from: 'k8s', to: ['kubernetes'] },
    ],
    signals: [
      { kind: 'popularity', field: 'sold', weight: 0.5 },
      { kind: 'value', field: 'stage', factors: [['prototype', 0.5]] },
    ],
    private: true,
    origins: ['https://docs.example.com'],
  });
});

test('flags override the file', async () => {
  const file = '{ "baseUrl": "docs", "trailingSlash": true }';
  expect(await load(file, { trailingSlash: true })).toMatchObject({ baseUrl: '/docs/', trailingSlash: true });
  expect(await load(file, { baseUrl: 'https://example.com/a b', trailingSlash: false })).toMatchObject({
    baseUrl: 'https://example.com/a%20b/',
    trailingSlash: false,
  });
});

test.each([
  ['{ "privat": true }', '"privat" is not a setting. Did you mean "private"?'],
  ['{ "base_url": "/" }', 'Did you mean "baseUrl"?'],
  ['{ "k1": 1 }', 'Did you mean "ranking.k1"?'],
  ['{ "constructor": 1 }', '"constructor" is not a setting'],
  ['{ "catalog": { "filterabel": [] } }', '"catalog.filterabel" is not a setting. Did you mean "filterable"?'],
  ['{ "catalog": ["price"] }', '"catalog" must be an object'],
  ['{ "ranking": { "fields": { "titel": {} } } }', 'is not a searchable field. Did you mean "title"?'],
  ['{ "ranking": { "fields": { "title": { "wieght": 1 } } } }', 'Did you mean "weight"?'],
  ['{ "ranking": { "b": 2 } }', '"ranking.b" must be at most 1, not 2'],
  ['{ "generator": "vitpress" }', 'Did you mean "vitepress"?'],
  ['{ "signals": [{ "kind": "recenzy", "field": "a" }] }', 'Did you mean "recency"?'],
  ['{ "signals": [{ "kind": "recency", "field": "a", "halfLife": 3 }] }', 'Did you mean "halfLifeDays"?'],
  ['{ "signals": [{ "kind": "path", "factors": { "prototype": 0 } }] }', 'factors.prototype" must be above 0'],
  ['{ "synonyms": [{ "form": "a", "to": "b" }] }', 'Did you mean "from"?'],
  ['{ "synonyms": [["a"]] }', 'at least two'],
  ['{ "private": "true" }', '"private" must be true or false'],
  ['{ "origins": ["example.com"] }', 'not an origin'],
  ['{ "baseUrl": "javascript:x" }', 'does not start with http'],
  ['{ "selectors": { "exclude": "a[" } }', 'not CSS'],
  ['{ "private": true,\n"private": false }', 'c.json, line 2: "private" is given twice'],
  ['{\n"private" true }', 'c.json, line 2: this is not valid JSON'],
  ['[]', 'must be an object'],
  ['', 'the file is empty'],
])('%s is refused', (text, message) => expect(load(text)).rejects.toThrow(message));
