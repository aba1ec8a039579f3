import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkStructure } from '../../scripts/indexer/check-structure.ts';
import { corpusShape, randomDocuments } from '../support/corpus.ts';
import { evaluate, indexOf, TINY_VALUES } from '../support/engine.ts';

const WORDS = 'the cache caches cached key keys cache_key keyboard getKey run running runner rung zebra'.split(' ');

const pagesFrom = ({ seed, count }) =>
  randomDocuments(seed, count, WORDS).map(({ extra, ...page }) => ({
    ...page,
    headings: [[extra.heading, extra.text]],
    linkTexts: [extra.heading],
    prior: extra.chance < 0.1 ? 0.5 : 1,
    copyOfPrevious: extra.chance > 0.9,
    signals: [['sales', Math.round(extra.chance * 1000)]],
  }));

const word = fc.constantFrom(...WORDS);
const piece = fc.oneof(
  word,
  word,
  word.map((text) => text.slice(0, 2)),
  fc.tuple(word, word).map((pair) => `"${pair.join(' ')}"`),
  fc.constantFrom('cahce', 'key_cache'),
);
const request = fc.record({
  query: fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(' ')),
  limit: fc.integer({ min: 1, max: 30 }),
  offset: fc.constantFrom(0, 0, 7, 40),
  matchAll: fc.constantFrom(false, false, true),
  exclude: fc.constantFrom([], [], ['zebra']),
  filters: fc.constantFrom([], [], [[{ key: 'colour', value: 'red' }]], [[{ key: 'price', value: '10..60' }]]),
  tuning: fc.constantFrom(undefined, { k1: 0.3, b: 1 }, { k1: 3, b: 0 }),
});
const requests = fc.array(request, { minLength: 15, maxLength: 15 });
const settings = fc.constantFrom({}, {}, { signals: [{ kind: 'popularity', field: 'sales', weight: 0.5 }] });

test('pruning changes no hit, and each explanation yields its score', async () => {
  let pruned = 0;
  await fc.assert(
    fc.asyncProperty(corpusShape, settings, requests, async (shape, chosen, asked) => {
      const { ask, access } = await indexOf(pagesFrom(shape), chosen, TINY_VALUES);
      await checkStructure(access.manifest, access.store);
      for (const { query, ...rest } of asked) {
        const fast = await ask(query, { ...rest, explain: true });
        const full = await ask(query, { ...rest, explain: true }, { exhaustive: true });
        expect(fast.hits).toEqual(full.hits);
        expect(full.totalExact).toBe(true);
        if (fast.totalExact) expect(fast.total).toBe(full.total);
        for (const hit of fast.hits) expect(evaluate(hit.explain)).toBeCloseTo(hit.score, 9);
        pruned += Number(fast.total < full.total);
      }
    }),
    { numRuns: 16 },
  );
  expect(pruned).toBeGreaterThan(5);
});

test('paging neither repeats nor skips a hit', async () => {
  await fc.assert(
    fc.asyncProperty(corpusShape, settings, request, async (shape, chosen, { query, limit, ...rest }) => {
      const { ids } = await indexOf(pagesFrom(shape), chosen);
      const whole = await ids(query, { ...rest, offset: 0, limit: 240, snippets: 'none' });
      const paged = [];
      for (let offset = 0; offset < 240; offset += limit + 4) {
        paged.push(...(await ids(query, { ...rest, offset, limit: limit + 4, snippets: 'none' })));
      }
      expect(paged.slice(0, 240)).toEqual(whole);
    }),
    { numRuns: 15 },
  );
});

test('phrases, filters and exclusions keep exactly the pages that a scan of the text keeps', async () => {
  const plain = fc.constantFrom('the', 'caches', 'cached', 'keys', 'run', 'running');
  await fc.assert(
    fc.asyncProperty(corpusShape, fc.array(plain, { minLength: 2, maxLength: 3 }), async ({ seed, count }, words) => {
      const pages = randomDocuments(seed, count, WORDS);
      const { ask } = await indexOf(pages, {}, TINY_VALUES);
      const has = (page, phrase) => [page.title, page.text].some((text) => ` ${text} `.includes(` ${phrase} `));
      const kept = pages.filter(
        (page) => has(page, words.join(' ')) && !has(page, 'zebra') && page.filters[1][1] <= 70,
      );
      const filters = [[{ key: 'price', value: '..70' }]];
      const found = await ask(`"${words.join(' ')}"`, { filters, exclude: ['zebra'], facets: ['colour'] });
      expect(found.total).toBe(kept.length);
      expect(found.facets.colour.red ?? 0).toBe(kept.filter((page) => page.filters[0][1] === 'red').length);
    }),
    { numRuns: 20 },
  );
});
