import { beforeAll, expect, it } from 'vitest';
import { buildIndex } from '../../scripts/indexer/build-index.ts';
import { fakeKv, isolate } from '../support/fake-kv.ts';

const page = (id: string, text: string, filters: object, copyOfPrevious = false) => ({
  id,
  url: `/${id}`,
  title: id,
  language: '',
  sections: [{ anchor: '', heading: '', trail: [], text }],
  filters: Object.entries(filters),
  copyOfPrevious,
});

let worker: ReturnType<typeof isolate>;
beforeAll(async () => {
  const values = new Map();
  const pages = [
    page('current', 'kettle', { lang: 'en' }),
    page('one', 'kettle', { lang: 'en', version: '1' }, true),
    page('two', 'kettle gaiwan', { lang: 'en', version: '2', year: 2020 }),
    page('blog', 'kettle', { lang: 'en' }),
    page('german', 'kettle', { lang: 'de', version: '2' }),
  ];
  await buildIndex(pages, {}, (key, bytes) => values.set(key, bytes));
  worker = isolate({ INDEX: fakeKv(values) });
});

it.each([
  ['q=kettle&scope=lang:de', ['german']],
  ['q=kettle&scope=lang:en&scope=version:1', ['blog', 'one']],
  ['q=kettle&scope=version:2', ['blog', 'current', 'german', 'two']],
  ['q=kettle&scope=lang:fi&scope=colour:red&scope=year:latest', ['blog', 'current', 'german', 'two']],
  ['q=kettle&scope=version:9', ['blog', 'current', 'german', 'two']],
  ['q=kettle&scope=lang:de&scope=version:1', ['german']],
  ['q=kettle&scope=lang:fi&filter=version:2', ['german', 'two']],
  ['q=gaiwan&scope=lang:de', [], 1],
  ['q=qqqq&scope=lang:de', []],
  ['q=&scope=lang:de', []],
])('%s finds %j', async (query, ids, outsideScope = undefined) => {
  const response = await (await worker.fetch(`/search?${query}`)).json();
  expect([response.hits.map(({ id }) => id).sort(), response.outsideScope]).toEqual([ids, outsideScope]);
});

it("does not hide a fault in the request's own filters", async () => {
  expect((await worker.fetch('/search?q=kettle&scope=lang:en&filter=colour:red')).status).toBe(400);
});
