import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FieldScoring, idf } from '../../src/ranking/bm25.ts';
import { TopK } from '../../src/ranking/top-k.ts';
import { corpusShape, PLAIN_WORDS, randomDocuments } from '../support/corpus.ts';
import { indexOf, TINY_VALUES } from '../support/engine.ts';

test.each([
  [1, 10, 2.072],
  [5, 10, 3.675],
  [50, 10, 4.451],
  [2, 5, 3.314],
  [2, 40, 1.545],
])('tf %d at length %d scores %d', (tf, length, score) => {
  const field = new FieldScoring('text', { weight: 1, k1: 1.2, b: 0.75 }, 10);
  expect(field.score(idf(1000, 10), tf, length)).toBeCloseTo(score, 3);
});

test('the heap keeps the best, and ties go to the earlier document', () => {
  const top = new TopK(3);
  for (const [i, score] of [0.4, 2.1, 1.7, 2.1, 0.9].entries()) top.offer(i + 1, score);
  expect(top.ranked().map((entry) => entry.document)).toEqual([2, 4, 3]);
});

/** Shares no code with the engine. */
function scoreAll(documents, words, { k1, b, titleWeight, ranking }) {
  const scores = documents.map(() => 0);
  for (const [field, weight] of [
    ['title', titleWeight],
    ['text', 1],
  ]) {
    const texts = documents.map((document) => document[field].split(' ').filter(Boolean));
    const count = texts.filter((text) => text.length > 0).length;
    const average = texts.flat().length / count;
    for (const word of words) {
      const df = texts.filter((text) => text.includes(word)).length;
      const rarity = Math.log(1 + (count - df + 0.5) / (df + 0.5));
      texts.forEach((text, i) => {
        const tf = text.filter((other) => other === word).length;
        const norm = k1 * (1 - b + (b * text.length) / average);
        if (tf > 0) scores[i] += weight * rarity * (ranking === 'tfidf' ? tf : tf / (tf + norm));
      });
    }
  }
  return scores;
}

const hundredths = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100);
const queries = fc.array(
  fc.record({
    words: fc.array(fc.constantFrom(...PLAIN_WORDS), { minLength: 1, maxLength: 5 }),
    limit: fc.integer({ min: 1, max: 100 }),
    k1: hundredths(0, 3),
    b: hundredths(0, 1),
    titleWeight: hundredths(1, 4),
    ranking: fc.constantFrom('bm25', 'bm25', 'tfidf'),
  }),
  { minLength: 12, maxLength: 12 },
);

test('pruned top-K equals an independent exhaustive scorer', async () => {
  let pruned = 0;
  await fc.assert(
    fc.asyncProperty(corpusShape, queries, async ({ seed, count }, asked) => {
      const documents = randomDocuments(seed, count, PLAIN_WORDS);
      const { ask } = await indexOf(documents, {}, TINY_VALUES);
      for (const query of asked) {
        const { words, limit, k1, b, titleWeight, ranking } = query;
        const tuning = { k1, b, fields: { title: { weight: titleWeight } } };
        const { hits, total, totalExact } = await ask(words.join(' '), { ranking, limit, tuning, snippets: 'none' });
        const scores = scoreAll(documents, words, query);
        const best = scores.filter((score) => score > 0).sort((x, y) => y - x);
        expect(hits.length).toBe(Math.min(limit, best.length));
        hits.forEach((hit, i) => {
          expect(hit.score).toBeCloseTo(best[i], 9);
          expect(hit.score).toBeCloseTo(scores[Number(hit.id)], 9);
          if (hit.score === hits[i - 1]?.score) expect(Number(hit.id)).toBeGreaterThan(Number(hits[i - 1].id));
        });
        if (totalExact) expect(total).toBe(best.length);
        else expect(total > 100 && total <= best.length).toBe(true);
        pruned += Number(total < best.length);
      }
    }),
    { numRuns: 25 },
  );
  expect(pruned).toBeGreaterThan(10);
});
