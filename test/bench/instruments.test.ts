import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { deriveQueries } from '../../scripts/bench/derive-queries.ts';
import { generateRecords, vocabulary } from '../../scripts/bench/records.ts';
import { Rounds } from '../../scripts/bench/rounds.ts';
import { latencyOf } from '../../scripts/bench/statistics.ts';

test.each([
  [[], 0],
  [[6], 1],
  [[7], 2],
  [[1, 2, 1], 3],
  [[1, 13, 1], 5],
])('batches of %j reads, six at a time, are %i rounds', async (batches, expected) => {
  const rounds = new Rounds();
  const client = async () => {
    for (const length of batches) await Promise.all(Array.from({ length }, () => rounds.wait()));
  };
  expect(await rounds.count(client(), 6, setImmediate)).toBe(expected);
});

test('a latency is that of the median run', () => {
  const run = Array.from({ length: 100 }, (_, at) => at + 1);
  const runs = [10, 1, 0.5].map((factor) => run.map((time) => time * factor));
  expect(latencyOf(runs)).toEqual({ mean: 50.5, p50: 51, p99: 99 });
});

test('records are seeded, have about 100 words of letters, and follow Zipf', () => {
  const records = [...generateRecords(2000)];
  expect([...generateRecords(3)]).toEqual(records.slice(0, 3));
  const words = records.flatMap(({ title, text }) => `${title} ${text}`.split(' '));
  expect(words.length / records.length / 100).toBeCloseTo(1, 1);
  expect(words.filter((word) => !/^[a-z]+$/.test(word))).toEqual([]);
  const count = (rank: number) => words.filter((word) => word === vocabulary()[rank - 1]).length;
  expect(count(5) / count(50) / 10).toBeCloseTo(0.92, 0);
});

test('a site with no judgments gets terms, prefixes and typos from its headings', () => {
  const pages = [...generateRecords(200)].map(({ id, title, text }) => ({ id, title, headings: '', text }));
  const judgments = deriveQueries(pages);
  expect(new Set(judgments.map(({ set }) => set))).toEqual(new Set(['terms', 'prefixes', 'typos']));
  for (const { set, query, grades } of judgments) {
    const page = pages.find(({ id }) => grades.has(`/${id}`));
    const term = page?.title.split(' ').slice(0, 3).join(' ');
    expect(query === term, query).toBe(set === 'terms');
    if (set === 'prefixes') expect(term?.startsWith(query)).toBe(true);
  }
});
