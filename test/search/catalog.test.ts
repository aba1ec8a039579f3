import { expect, test } from 'vitest';
import { evaluate, indexOf } from '../support/engine.ts';

const DAY = 86_400_000;
const product = (id, price, tags, signals = []) => ({
  id,
  title: 'Desk lamp',
  filters: [...tags.map((tag) => ['tag', tag]), ...(price === undefined ? [] : [['price', price]])],
  sorts: [['name', id]],
  signals,
});
const products = [
  product(
    'b',
    20,
    ['brass', 'sale'],
    [
      ['sales', 1],
      ['stock', 'none'],
      ['added', 100 * DAY],
    ],
  ),
  product('É', undefined, ['__proto__']),
  product(
    'A',
    9.5,
    ['brass'],
    [
      ['sales', 900],
      ['added', 10 * DAY],
    ],
  ),
  product('z', 100, ['steel', 'sale'], [['added', 200 * DAY]]),
];
const where = (key, ...values) => values.map((value) => ({ key, value }));
const { ask, ids } = await indexOf(products);

test('filters are OR within a list and AND across lists', async () => {
  expect(await ids('lamp', { filters: [where('tag', 'steel', 'brass')] })).toEqual(['b', 'A', 'z']);
  expect(await ids('lamp', { filters: [where('tag', 'sale'), where('price', '9.5..20')] })).toEqual(['b']);
  expect(await ids('lamp', { filters: [where('price', '20..')] })).toEqual(['b', 'z']);
  expect(await ids('lamp', { filters: [where('tag', 'constructor')] })).toEqual([]);
});

test('facets count every match', async () => {
  const { facets } = await ask('lamp', { facets: ['tag'], limit: 1 });
  expect(Object.entries(facets.tag)).toEqual([
    ['brass', 2],
    ['sale', 2],
    ['__proto__', 1],
    ['steel', 1],
  ]);
});

test('sorting puts pages without the key last, and ignores case and accents', async () => {
  expect(await ids('', { sort: { key: 'price', descending: false } })).toEqual(['A', 'b', 'z', 'É']);
  expect(await ids('lamp', { sort: { key: 'price', descending: true } })).toEqual(['z', 'b', 'A', 'É']);
  expect(await ids('', { sort: { key: 'name', descending: false } })).toEqual(['A', 'b', 'É', 'z']);
});

test('no text gives no hits, unless there is something to browse by', async () => {
  expect(await ask('')).toEqual({ query: '', total: 0, totalExact: true, hits: [] });
  expect(await ids('(,', { filters: [where('tag', 'sale')] })).toEqual([]);
  expect(await ids('', { facets: ['tag'] })).toEqual([]);
  expect(await ids('', { filters: [where('tag', 'sale')] })).toEqual(['b', 'z']);
});

test.each([
  [{ filters: [where('colour', 'red')] }, /"filter" names the key "colour".*tag, price/],
  [{ filters: [where('price', 'cheap')] }, /"filter" on "price" needs a number/],
  [{ facets: ['name'] }, /"facets" names the key "name"/],
  [{ sort: { key: 'age', descending: false } }, /"sort" names the key "age"/],
])('refuses %j', async (request, message) => {
  await expect(ask('lamp', request)).rejects.toThrow(message);
});

test.each([
  [{ kind: 'popularity', field: 'sales', weight: 0.5 }, ['A', 'b', 'É', 'z']],
  [{ kind: 'recency', field: 'added', weight: 0.5, halfLifeDays: 50 }, ['z', 'b', 'A', 'É']],
  [{ kind: 'value', field: 'stock', factors: [['none', 0.5]] }, ['É', 'A', 'z', 'b']],
  [
    {
      kind: 'path',
      factors: [
        ['/z*', 2],
        ['b', 0.5],
      ],
    },
    ['z', 'É', 'A', 'b'],
  ],
])('the signal %j reorders, and is explained', async (signal, order) => {
  const { hits } = await (await indexOf(products, { signals: [signal] })).ask('lamp', { explain: true });
  expect(hits.map((hit) => hit.id)).toEqual(order);
  for (const hit of hits) expect(evaluate(hit.explain)).toBeCloseTo(hit.score, 9);
});

test('a boost lifts its pages, but not under a bare formula', async () => {
  const boosts = [{ key: 'tag', value: 'steel', factor: 2 }];
  expect((await ids('lamp', { boosts }))[0]).toBe('z');
  expect((await ids('lamp', { boosts, ranking: 'bm25' }))[0]).toBe('b');
});
