import { describe, expect, test } from 'vitest';
import { compare } from '../../scripts/evaluate/compare.ts';
import { pageName } from '../../scripts/evaluate/judgment.ts';
import { judge, summarize } from '../../scripts/evaluate/metrics.ts';

const graded = (grades: Record<string, number>, ids: string[], depth = 10, set = 'a') =>
  judge(
    { set, query: 'q', by: 'id', grades: new Map(Object.entries(grades)) },
    ids.map((id) => ({ id, url: '' })),
    depth,
  );

const foundAt = (rank: number, set = 'a') => graded({ [rank]: 1 }, ['1', '2', '3', '4'], 10, set);

describe('one query', () => {
  test('is scored with linear gains against the best possible order', () => {
    const outcome = graded({ a: 3, b: 1, c: 2 }, ['x', 'b', 'a']);
    expect(outcome.ndcg).toBeCloseTo((1 / Math.log2(3) + 3 / 2) / (3 + 2 / Math.log2(3) + 1 / 2), 12);
    expect(outcome).toMatchObject({ mrr: 0.5, rank: 2, first: 'x' });
    expect(outcome.recall).toBeCloseTo(2 / 3, 12);
  });

  test('is judged, like its ideal, only to the depth', () => {
    expect(graded({ a: 1, b: 1 }, ['a', 'b'], 1)).toMatchObject({ ndcg: 1, recall: 0.5 });
    expect(graded({ b: 1 }, ['a', 'b'], 1)).toMatchObject({ ndcg: 0, mrr: 0, recall: 0, rank: null });
  });

  test('earns once for a page that two hits name, and finds a record by its id', () => {
    const judgment = { set: 'a', query: 'q', by: 'page' as const, grades: new Map([[pageName('faq'), 1]]) };
    const twice = [
      { id: '1', url: '/faq#one' },
      { id: '2', url: '/faq#two' },
    ];
    expect(judge(judgment, twice, 10)).toMatchObject({ ndcg: 1, recall: 1 });
    expect(judge(judgment, [{ id: 'faq', url: '' }], 10).mrr).toBe(1);
  });
});

test.each([
  ['/ref', ['/ref/index.html#x', 'ref/', 'ref/index', 'ref.html', 'https://example.com/ref']],
  ['/', ['index.html', '/', 'https://example.com']],
  ['/café 100%', ['/caf%C3%A9%20100%25', 'café 100%']],
  ['/item?id=3', ['/item?id=3#top']],
])('the page %s has many spellings', (name, urls) => {
  expect(urls.map(pageName)).toEqual(urls.map(() => name));
});

test('sets count equally, whatever their size', () => {
  expect(summarize([foundAt(1), foundAt(1), foundAt(1), foundAt(2, 'b')])).toMatchObject({ queries: 4, mrr: 0.75 });
});

describe('a comparison', () => {
  test('sorts changes by size, and its gain is the difference of the overall figures', () => {
    const before = [foundAt(2), foundAt(4), foundAt(1), foundAt(1, 'b')];
    const after = [foundAt(1), foundAt(1), foundAt(1), foundAt(2, 'b')];
    const { gain, better, worse, same } = compare(before, after, 'mrr');
    expect(gain).toBeCloseTo(summarize(after).mrr - summarize(before).mrr, 12);
    expect(better.map(({ rankBefore }) => rankBefore)).toEqual([4, 2]);
    expect([worse.length, same]).toEqual([1, 1]);
  });

  test.each([0, 1, 3, 6])('gives %i wins and no loss the chance of as many coins falling alike', (wins) => {
    const before = Array.from({ length: 20 }, (_, at) => foundAt(at < wins ? 2 : 1));
    const after = before.map(() => foundAt(1));
    expect(Math.abs(compare(before, after, 'mrr').p - Math.min(1, 2 / 2 ** wins))).toBeLessThan(0.02);
  });
});
