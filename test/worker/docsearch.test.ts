import { beforeAll, describe, expect, it } from 'vitest';
import { build } from '../../scripts/library/build.ts';
import { crop } from '../../src/worker/docsearch/markup.ts';
import { fakeKv, isolate } from '../support/fake-kv.ts';
import { indexOfFiles, named } from '../ui/index-of-files.ts';
import { PAGES } from '../ui/site.ts';

let values: Map<string, Uint8Array>;
let worker: ReturnType<typeof isolate>;

beforeAll(async () => {
  const secret = await build([{ id: 's', title: 'Secret kettle' }], { config: { private: true } });
  values = new Map([...(await indexOfFiles(PAGES)), ...named('secret', secret.values)]);
  worker = isolate({ INDEX: fakeKv(values), EDGE25_TOKEN: 'key' });
});

const post = (body: unknown, headers = {}) =>
  worker.fetch('/1/indexes/*/queries', {
    method: 'POST',
    headers,
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
const ask = async (request: object, headers = {}) =>
  (await (await post({ requests: [{ indexName: 'old', ...request }] }, headers)).json()).results[0];
const titlesOf = ({ hits }) => [...new Set(hits.map((hit) => hit.hierarchy.lvl1))].sort();

describe('POST /1/indexes/*/queries', () => {
  it("answers in DocSearch's shape, with the asking site's origin", async () => {
    const request = { query: 'gaiwan', highlightPreTag: '<mark>', attributesToSnippet: ['content:4'] };
    const result = await ask(request, { Origin: 'https://docs.example' });
    expect(result).toMatchObject({ index: 'old', query: 'gaiwan', nbHits: 1, page: 0, nbPages: 1, hitsPerPage: 20 });
    expect(result.hits).toMatchObject([
      {
        type: 'content',
        url: 'https://docs.example/guide/brewing.html#oolong',
        hierarchy: { lvl0: expect.any(String), lvl1: 'Brewing', lvl2: 'Steeping', lvl3: 'Oolong', lvl4: null },
        _snippetResult: { content: { value: '… and use a <mark>gaiwan</mark>.', matchLevel: 'full' } },
      },
    ]);
    expect((await ask(request)).hits[0].url).toBe('/guide/brewing.html#oolong');
  });

  it('makes a matching heading the hit, in the default tags, without empty levels', async () => {
    const [hit] = (await ask({ query: 'oolong' })).hits;
    expect(hit.type).toBe('lvl3');
    expect(Object.keys(hit._highlightResult.hierarchy)).toEqual(['lvl0', 'lvl1', 'lvl2', 'lvl3']);
    expect(hit._highlightResult.hierarchy.lvl3.value).toBe(
      '<span class="algolia-docsearch-suggestion--highlight">Oolong</span>',
    );
  });

  it('needs no extra KV round for an old Algolia name', async () => {
    const rounds = async (indexName: string) => {
      const body = JSON.stringify({ requests: [{ indexName, query: 'kettle' }] });
      const response = await isolate({ INDEX: fakeKv(values) }).fetch('/1/indexes/*/queries', { method: 'POST', body });
      return Number(response.headers.get('Server-Timing').match(/rounds;desc=(\d+)/)[1]);
    };
    expect(await rounds('old')).toBe(await rounds('default'));
  });

  it('puts every page before any second section', async () => {
    const { hits } = await ask({ query: 'kettle' });
    expect(titlesOf({ hits: hits.slice(0, 2) })).toEqual(['Brewing', 'Wasserkocher']);
    expect(new Set(hits.map((hit) => hit.objectID)).size).toBe(3);
  });

  it('pages without repeats or gaps', async () => {
    const pages = await Promise.all([0, 1, 2].map((page) => ask({ query: 'harvest', hitsPerPage: 8, page })));
    expect(pages.map(({ hits, nbPages }) => [hits.length, nbPages])).toEqual([
      [8, 3],
      [8, 3],
      [3, 3],
    ]);
    expect(titlesOf({ hits: pages.flatMap(({ hits }) => hits) })).toHaveLength(19);
  });

  it.each([
    [['lang:en-US'], ['Brewing']],
    ['language:DE', ['Wasserkocher']],
    [[['lang:de', 'lang:ja'], ['docusaurus_tag:default'], []], ['Wasserkocher']],
    [['lang:de', 'lang:en'], []],
    [['__proto__:x'], ['Brewing', 'Wasserkocher']],
  ])('filters by %j', async (facetFilters, titles) => {
    expect(titlesOf(await ask({ query: 'kettle', facetFilters }))).toEqual(titles);
  });

  it('counts facets for a request with no hits, and reads older clients', async () => {
    expect(await ask({ hitsPerPage: 0, facets: 'colour' })).toMatchObject({
      hits: [],
      facets: { colour: { black: 14, green: 5 } },
    });
    expect((await ask({ facets: ['unknown'] })).facets).toEqual({});
    expect(titlesOf(await ask({ params: 'query=kettle&facetFilters=["lang:de"]' }))).toEqual(['Wasserkocher']);
    const { results } = await (
      await post([{ query: 'kettle', params: { hitsPerPage: 1 } }, { query: 'welcome' }])
    ).json();
    expect(results.map(({ query, hits }) => [query, hits.length])).toEqual([
      ['kettle', 1],
      ['welcome', 1],
    ]);
  });

  it('keeps a private index behind its token, among public ones', async () => {
    const body = { requests: [{ query: 'kettle' }, { indexName: 'secret', query: 'kettle' }] };
    const allowed = await post(body, { Authorization: 'Bearer key' });
    expect(allowed.headers.get('Cache-Control')).toBe('private, no-store');
    expect(titlesOf((await allowed.json()).results[1])).toEqual(['Secret kettle']);
    expect((await post(body)).status).toBe(401);
  });

  it.each([
    ['{', 400, 'JSON'],
    ['null', 400, 'requests'],
    [{ requests: [null] }, 400, 'requests'],
    [{ requests: Array(11).fill({}) }, 400, '10 searches'],
    [{ requests: [{ query: 5 }] }, 400, 'query'],
    [{ requests: [{ query: 'a'.repeat(1025) }] }, 400, '1024'],
    [{ requests: [{ hitsPerPage: 101 }] }, 400, 'hitsPerPage'],
    [{ requests: [{ page: 50 }] }, 400, 'page'],
    [{ requests: [{ highlightPreTag: '<img onerror=x>' }] }, 400, 'highlightPreTag'],
    [{ requests: [{ highlightPreTag: '<mark>', highlightPostTag: '<script>' }] }, 400, 'highlightPostTag'],
    [{ requests: [{ facetFilters: ['lang:-de'] }] }, 400, 'negate'],
    [{ requests: [{ filters: 'lang:de' }] }, 400, 'facetFilters'],
    [{ requests: [], padding: ' '.repeat(65_536) }, 413, '64 kB'],
  ])('refuses bad body %#', async (body, status, cause) => {
    const response = await post(body);
    expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringContaining(cause)]);
  });
});

it.each([
  ['a b <mark>c</mark>', 'a b <mark>c</mark>'],
  ['a b c d <mark>e f</mark> &lt;g h i j', '… d <mark>e f</mark> &lt;g h …'],
  ['一二三四五六<mark>七八九</mark>十一二三四五六', '… 五六<mark>七八九</mark>十一二三 …'],
])('crops %s around its first mark', (snippet, cropped) => {
  expect(crop(snippet, 4)).toBe(cropped);
});
