import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { tempFolder } from '../support/folders.ts';

// Each word has a long right page that uses it twice, and a short wrong one that wins until b is lowered.
const words = Array.from({ length: 24 }, (_, at) => `topic${String.fromCharCode(97 + at)}x`);
const records = words.flatMap((word) => [
  { id: `${word}-short`, url: `/short/${words.indexOf(word)}`, title: 'Note', text: word },
  {
    id: `${word}-long`,
    url: `/long/${words.indexOf(word)}`,
    title: 'Note',
    text: `${word} ${'filler '.repeat(40)}${word}`,
  },
]);
const cwd = tempFolder({
  'records.jsonl': records.map((record) => JSON.stringify(record)).join('\n'),
  'edge25.config.json': JSON.stringify({ ranking: { k1: 1.2, b: 0.6 } }),
  'queries.tsv': words.map((word, at) => `${word}\t/long/${at}`).join('\n'),
  'elsewhere.tsv': `${words[0]}\t/docs/long/0 /short/0`,
});
const cli = (...args: string[]) => runCli(args, { cwd });
const evaluate = (...flags: string[]) => cli('eval', 'index', 'queries.tsv', ...flags);
const json = async (run: ReturnType<typeof cli>) => JSON.parse((await run).stdout);

beforeAll(async () => {
  expect((await cli('build', 'records.jsonl', '--out', 'index')).code).toBe(0);
});

test('eval prints the figures and the worst queries', async () => {
  const { code, stdout } = await evaluate('--worst', '2');
  expect(code).toBe(0);
  expect(stdout).toMatch(/queries +\| +24 \| +0\.631 \| +0\.500 \| +1\.000/);
  expect(stdout.match(/topic.x +\| +2 \| \/short/g)).toHaveLength(2);
});

test('eval compares two settings query by query', async () => {
  const { mrr, against, comparison } = await json(evaluate('--set', 'text.b=0', '--against', 'ranking=bm25', '--json'));
  expect([mrr, against.mrr, comparison.better.length]).toEqual([1, 0.5, 24]);
  expect((await evaluate('--against', 'text.b=0')).stdout).toContain('MRR@10 -0.500: 0 better, 24 worse');
});

test('eval fails under a threshold, and still reports', async () => {
  expect((await evaluate('--min', 'mrr=0.5,recall=1')).code).toBe(0);
  const { code, stdout, stderr } = await evaluate('--min', '0.6', '--json');
  expect([code, JSON.parse(stdout).mrr]).toEqual([1, 0.5]);
  expect(stderr).toContain('MRR@10 is 0.5000, under the least allowed, 0.6');
});

test('eval warns of judgments that name no page of the index', async () => {
  expect((await cli('eval', 'index', 'elsewhere.tsv')).stderr).toMatch(/no page for 1 .*: "\/docs\/long\/0"\./);
  expect((await evaluate()).stderr).toBe('');
});

test.each([
  ['--set=titel.weight=2', 'no field "titel"'],
  ['--set=b=2', 'from 0 to 1'],
  ['--set=__proto__=1', 'not a setting'],
  ['--against=bm25', 'NAME=VALUE'],
  ['--min=map=0.5', 'not "map"'],
])('eval refuses %s', async (flag, message) => {
  expect(await evaluate(flag)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(message) });
});

test('tune finds a gain on held-out queries, which a build with its configuration keeps', async () => {
  const { heldOut, recommended, config } = await json(cli('tune', 'index', 'queries.tsv', '--json'));
  expect([heldOut.before, heldOut.after]).toMatchObject([
    { queries: 8, mrr: 0.5 },
    { queries: 8, mrr: 1 },
  ]);
  expect(recommended).toBe(true);
  writeFileSync(join(cwd, 'tuned.json'), JSON.stringify(config));
  await cli('build', 'records.jsonl', '--config', 'tuned.json', '--out', 'tuned');
  const { mrr, against } = await json(evaluate('--set', 'config=tuned.json', '--against', 'index=tuned', '--json'));
  expect([mrr, against.mrr]).toEqual([1, 1]);
  expect((await cli('tune', 'tuned', 'queries.tsv')).stdout).toContain('keep your settings');
});
