import { afterAll, describe, expect, test } from 'vitest';
import { manifestKey } from '../../src/format/keys.ts';
import { startAround } from '../support/workerd.ts';
import { catalog, halfPublished, manifestOf, valuesOf, wordFor } from './fixtures.ts';

// Values so small that a modest catalog has more keys than one request may read.
const SMALL = { shard: 2000, part: 1500, passages: 1500, table: 3000 };
const records = catalog(3000, 8000, 40);
const values = await valuesOf(records, {}, SMALL);
values.set(manifestKey('late'), manifestOf(halfPublished(values, await valuesOf(records.slice(1), {}, SMALL))));

const worker = await startAround(
  values,
  `async (request, env, context) => {
    worker.reset();
    let operations = 0;
    const get = (...call) => (operations++, env.INDEX.get(...call));
    const response = await worker.fetch(request, { INDEX: { get } }, context);
    return Response.json({ operations, body: await response.json() });
  }`,
);
afterAll(() => worker.stop());

const fill = (word: (at: number) => string) =>
  Array.from({ length: 512 }, (_, at) => word(at))
    .join(' ')
    .slice(0, 1024);

test('the index has more keys than the cap', () => expect(values.size).toBeGreaterThan(1000));

describe.each([
  ['a whole index', 'default'],
  ['an index whose values are late', 'late'],
])('on %s, in a new isolate, with facets and the deepest page', (_, index) => {
  test.each([
    ['common words', fill(wordFor)],
    ['one-letter words', fill((at) => String.fromCharCode(97 + (at % 26))).slice(0, 1023)],
    ['typos', fill((at) => `x${wordFor(at)}`)],
  ])('1,024 characters of %s are answered within the cap on KV operations', async (_, q) => {
    const parameters = new URLSearchParams({ q, index, facets: 'colour,price', limit: '100', offset: '900' });
    const { operations, body } = await (await fetch(`${worker.url}/search?${parameters}`)).json();
    expect(body.facets, body.error?.message).toBeDefined();
    expect(operations).toBeLessThan(1000);
  });
});
