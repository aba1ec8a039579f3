import { expect, test } from 'vitest';
import { climb, split } from '../../scripts/evaluate/tune.ts';

const judgment = (query: string, page: string) => ({
  set: 'a',
  query,
  by: 'page' as const,
  grades: new Map([[page, 1]]),
});

const judgments = Array.from({ length: 60 }, (_, at) => judgment(`q${at}`, `/${at % 30}`));
const pagesOf = (list: typeof judgments) => new Set(list.flatMap(({ grades }) => [...grades.keys()]));

test('a third is held out, whatever the order, and no answer is on both sides', () => {
  const { training, heldOut } = split(judgments);
  expect([training.length, heldOut.length]).toEqual([40, 20]);
  expect([...pagesOf(heldOut)].filter((page) => pagesOf(training).has(page))).toEqual([]);
  expect(pagesOf(split(judgments.toReversed()).heldOut)).toEqual(pagesOf(heldOut));
});

test('queries that the user holds out are never trained on', () => {
  expect(split(judgments, judgments.slice(1)).training).toEqual([judgments[0]]);
  expect(() => split(judgments, judgments)).toThrow('none is left');
  expect(() => split(judgments.slice(0, 3))).toThrow('at least 6');
});

test('the climb nears the best values, and leaves alone what does not matter', async () => {
  const start = ['title', 'text'].map((name) => ({ name, weight: 1, k1: 1.2, b: 0.75 }));
  const [title, text] = await climb(
    start,
    async ([title, text]) => -Math.abs(Math.log(title.weight / 4)) - Math.abs(text.b - 0.15) - Math.abs(title.b - 0.75),
  );
  expect(title).toEqual({ name: 'title', weight: 4.1, k1: 1.2, b: 0.75 });
  expect(text).toEqual({ name: 'text', weight: 1, k1: 1.2, b: 0.15 });
});
