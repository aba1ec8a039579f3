import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openIndex } from '../../scripts/build/index-folder.ts';
import { checkStructure } from '../../scripts/indexer/check-structure.ts';
import { parseRequest } from '../../src/search/parameters.ts';
import { search } from '../../src/search/search.ts';
import { memoryStore } from '../../src/search/store.ts';

const saved = Object.entries<string>(JSON.parse(readFileSync('test/data/format-1.json', 'utf8')));
const store = memoryStore(new Map(saved.map(([key, text]) => [key, new Uint8Array(Buffer.from(text, 'base64'))])));
const index = await openIndex(store, 'format-1.json');
const ask = async (parameters) => (await search(index, parseRequest(new URLSearchParams(parameters)))).response;

test('the saved index is whole', async () => {
  await expect(checkStructure(index.manifest, store)).resolves.toBeUndefined();
  expect(index.manifest.header.documents).toBe(305);
});

test.each([
  ['a stem', 'q=lanterns', ['guide']],
  ['a prefix', 'q=paraf', ['guide']],
  ['a typo', 'q=parrafin', ['guide']],
  ['the parts of a name', 'q=trimWick', ['guide']],
  ['a phrase at the end of a page in pieces', 'q="last ember"', ['guide']],
  ['a synonym', 'q=kerosene+', ['guide']],
  ['another language', 'q=Haus+', ['de']],
  ['a run', 'q=驱动', ['zh']],
  ['an extra field', 'q=acme', ['zh']],
  ['one of two copies', 'q=install', ['v2']],
  ['the other copy', 'q=install&filter=version:v1', ['v1']],
  ['a list in parts, under a range and a sort', 'q=lamp+&filter=price:10..12&sort=-price', ['r12', 'r11', 'r10']],
  ['a signal', 'q=lamp+&limit=1', ['r150']],
])('it finds %s', async (_, parameters, ids) => {
  expect((await ask(parameters)).hits.map(({ id }) => id)).toEqual(ids);
});

test('it gives sections, snippets, stored fields and facets', async () => {
  expect((await ask('q=trim_wick')).hits[0]).toMatchObject({
    title: 'The keeper’s guide',
    snippet: 'Call <mark>trim_wick</mark> on a “smoky” flame.',
    sections: [{ url: '/guide#care', title: 'Care', trail: ['Upkeep'] }],
    meta: { pages: 3 },
  });
  expect((await ask('q=lamp+&facets=colour')).facets).toEqual({ colour: { red: 100, blue: 200 } });
});
