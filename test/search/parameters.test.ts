import { expect, test } from 'vitest';
import { parseRequest } from '../../src/search/parameters.ts';
import { DEFAULT_REQUEST } from '../../src/search/request.ts';

const parse = (query: string) => parseRequest(new URLSearchParams(query));
const repeated = (pair: string, count: number) => Array.from({ length: count }, (_, at) => pair + at).join('&');

test('blank and unknown parameters leave the defaults', () => {
  expect(parse('q=&limit=&filter=&sort=&utm_source=x&__proto__=1')).toEqual({ ...DEFAULT_REQUEST, scope: [] });
});

test('reads every parameter', () => {
  const query =
    'q=a+b+&limit=5&offset=20&match=all&exclude=x&exclude=y&filter=tag:a:b&filter=price:1..2&filter=tag:c' +
    '&facets=tag,+price&facets=tag&sort=-price&boost=tag:a:b:1.5&ranking=bm25&explain=true&snippets=false' +
    '&k1=0.9&b=0&weight=title:2&scope=lang:de';
  expect(parse(query)).toEqual({
    query: 'a b ',
    limit: 5,
    offset: 20,
    matchAll: true,
    exclude: ['x', 'y'],
    filters: [
      [
        { key: 'tag', value: 'a:b' },
        { key: 'tag', value: 'c' },
      ],
      [{ key: 'price', value: '1..2' }],
    ],
    scope: [[{ key: 'lang', value: 'de' }]],
    facets: ['tag', 'price'],
    sort: { key: 'price', descending: true },
    boosts: [{ key: 'tag', value: 'a:b', factor: 1.5 }],
    ranking: 'bm25',
    tuning: { k1: 0.9, b: 0, fields: { title: { weight: 2 } } },
    explain: true,
    snippets: 'none',
  });
});

test('a field may be called __proto__', () => {
  expect(Object.keys(parse('weight=__proto__:2').tuning?.fields ?? {})).toEqual(['__proto__']);
});

test('accepts what is just within the limits, counting characters and not code units', () => {
  expect(parse(`q=${'𠮷'.repeat(1024)}&limit=100&offset=900`).query).toHaveLength(2048);
});

test.each([
  ...['limit=-1', 'limit=1.5', 'limit=1e1', 'limit=101', 'limit=ten', 'limit=1&limit=2', 'offset=991', 'offset=-0'],
  ...['match=some', 'ranking=best', 'explain=yes', 'snippets=0', 'sort=-', 'filter=tag', 'filter=:a', 'filter=tag:'],
  ...['boost=tag:2', 'boost=tag:a:-1', 'boost=tag:a:Infinity', 'boost=tag:a:1e999', 'k1=-1', 'k1=0x1', 'b=1.1'],
  ...[
    'weight=title',
    'weight=title:x',
    `q=${'a'.repeat(1025)}`,
    `exclude=${'a'.repeat(513)}`,
    `offset=${'9'.repeat(400)}`,
  ],
  ...[repeated('filter=a:', 101), repeated('exclude=', 33), repeated('facets=', 21), repeated('boost=a:b:', 33)],
  repeated('weight=a:', 31),
])('refusal %# names the parameter', (query) => {
  expect(() => parse(query)).toThrow(`The parameter "${query.split('=')[0]}"`);
});
