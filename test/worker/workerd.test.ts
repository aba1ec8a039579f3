import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { COMPATIBILITY_DATE } from '../../src/worker/version.ts';
import { runCli } from '../support/cli.ts';
import { readFiles, tempFolder } from '../support/folders.ts';
import { startAround, startMiniflare } from '../support/workerd.ts';
import { timingOf, withRoundedScores } from './fixtures.ts';

type Scored = { id: string; score: number };
const expected: { query: string; total: number; hits: Scored[] }[] = readFileSync(
  'test/data/lucene/expected.jsonl',
  'utf8',
)
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const index = tempFolder();
let worker: Awaited<ReturnType<typeof startMiniflare>>;

beforeAll(async () => {
  const bundle = tempFolder();
  const wrangler = ['node_modules/wrangler/bin/wrangler.js', 'deploy', '--dry-run', '--outdir', bundle];
  const [built] = await Promise.all([
    runCli(['build', 'test/data/lucene/corpus.jsonl', '--out', index]),
    promisify(execFile)(process.execPath, wrangler),
  ]);
  expect(built.code).toBe(0);
  expect(readdirSync(bundle).filter((name) => name.endsWith('.js'))).toEqual(['index.js']);
  const script = readFileSync(join(bundle, 'index.js'), 'utf8');
  worker = await startMiniflare(readFiles(index), { script });
});
afterAll(() => worker?.stop());

test("wrangler's bundle, with only INDEX bound, gives Lucene's 200 lists", async () => {
  expect(expected).toHaveLength(200);
  for (const { query, total, hits } of expected) {
    const parameters = new URLSearchParams({ q: query, ranking: 'bm25' });
    const found = await (await fetch(`${worker.url}/search?${parameters}`)).json();
    expect(found.hits, query).toHaveLength(hits.length);
    found.hits.forEach(({ id, score }: Scored, rank: number) => {
      expect(Math.abs(score - hits[rank].score), query).toBeLessThan(1e-4);
      // A record that Lucene does not list must tie with its last one.
      const theirs = hits.find((hit) => hit.id === id) ?? (hits.length === 10 ? hits[9] : { score: -1 });
      expect(Math.abs(score - theirs.score), query).toBeLessThan(1e-4);
    });
    if (found.totalExact || total <= 100) expect([found.total, found.totalExact], query).toEqual([total, true]);
    else expect(found.total, query).toBeLessThanOrEqual(total);
  }
});

test('`query --json` prints the HTTP body', async () => {
  const { query } = expected[1];
  const { stdout } = await runCli(['query', index, '--json', '--explain', '--limit', '3', '--', query]);
  const body = await (await fetch(`${worker.url}/search?q=${query}&explain=true&limit=3`)).text();
  expect(withRoundedScores(stdout)).toBe(withRoundedScores(body));
});

test("a new isolate finds an answer in workerd's Cache API, with no read but the manifest", async () => {
  const other = await startAround(readFiles(index), '(...call) => (worker.reset(), worker.fetch(...call))');
  try {
    const ask = () => fetch(`${other.url}/search?q=badubok`);
    const body = await (await ask()).text();
    await expect.poll(async () => timingOf(await ask())).toMatchObject({ cache: 'edge', reads: '1' });
    expect(await (await ask()).text()).toBe(body);
  } finally {
    await other.stop();
  }
});

test('requests that are abandoned, or that fail, in the middle of a read harm no other', async () => {
  // `fate` decides what becomes of a request once it has begun its read number `at`.
  const handler = `async (request, env, context) => {
    const { fate, at } = Object.fromEntries(new URL(request.url).searchParams);
    if (fate === 'reset') return worker.reset(), new Response();
    let reads = 0;
    const abandoned = Promise.withResolvers();
    const get = async (...call) => {
      if (fate && reads++ >= at) {
        if (fate === 'fail') throw new Error('KV GET failed: 500');
        abandoned.resolve(new Response('abandoned'));
        await scheduler.wait(60000);
      }
      return env.INDEX.get(...call);
    };
    return Promise.race([worker.fetch(request, { INDEX: { get } }, context), abandoned.promise]);
  }`;
  const other = await startAround(readFiles(index), handler);
  try {
    const ask = async (url: string, more = '') => (await fetch(`${url}/search?q=badubok&cache=false${more}`)).text();
    const right = await ask(worker.url);
    for (const [fate, outcome] of Object.entries({ abandon: 'abandoned', fail: 'kv_unavailable' })) {
      for (const at of [0, 1, 2]) {
        const doomed = () => ask(other.url, `&fate=${fate}&at=${at}`);
        await ask(other.url, '&fate=reset');
        expect(await doomed()).toContain(outcome);
        const [, answer] = await Promise.all([doomed(), ask(other.url)]);
        expect(answer).toBe(right);
      }
    }
  } finally {
    await other.stop();
  }
});

test("workerd's rate-limit binding is honoured", async () => {
  const ratelimits = { RATE_LIMITER: { namespace_id: '1', simple: { limit: 2, period: 60 as const } } };
  const other = await startMiniflare([], { ratelimits });
  try {
    const statuses = new Set<number>();
    // Five, because the limiter's window may turn over between two of them.
    for (let count = 0; count < 5; count++) statuses.add((await fetch(`${other.url}/search?q=a`)).status);
    expect([...statuses]).toEqual([503, 429]);
  } finally {
    await other.stop();
  }
});

test('wrangler.toml has the compatibility date that `dev` runs with', () => {
  expect(readFileSync('wrangler.toml', 'utf8')).toContain(`compatibility_date = "${COMPATIBILITY_DATE}"`);
});

test('start-up allows all that the rehearsal does', async () => {
  const reportWarnings = `(() => {
    const warnings = [];
    console.warn = (...parts) => warnings.push(parts.join(' '));
    return () => Response.json(warnings);
  })()`;
  const started = await startAround([], reportWarnings);
  const warnings = await (await fetch(started.url)).json();
  await started.stop();
  expect(warnings).toEqual([]);
});
