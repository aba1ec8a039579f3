import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { distFile } from '../../scripts/installed.ts';
import { manifestKey, VALUE_PREFIX } from '../../src/format/keys.ts';
import { readManifestFrame } from '../../src/format/manifest.ts';
import { runCli } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { API_TOKEN, MockCloudflare } from './support/mock-cloudflare.ts';
import { refusal } from './support/mock-kv-routes.ts';
import { buildPages, type Site, withOlderFormat } from './support/sites.ts';

let [a, b]: Site[] = [];
let cloudflare: MockCloudflare;
let env: Record<string, string>;

beforeAll(async () => {
  [a, b] = await Promise.all(['apple', 'banana'].map((word) => buildPages([word, 'two', 'three'])));
});
beforeEach(async () => {
  cloudflare = await MockCloudflare.start();
  env = cloudflare.env(tempFolder());
});
afterEach(() => cloudflare.stop());

const folderOf = (site: Site) => tempFolder(Object.fromEntries(site.values));
const edge25 = (...args: string[]) => runCli(args, { env, cwd: env.HOME });
const live = (name = 'default') =>
  readManifestFrame(cloudflare.values.get(manifestKey(name))?.bytes as Uint8Array).generation;
const failure = (message: string) => ({ code: 1, stderr: expect.stringContaining(message) });
const success = (message: string) => ({ code: 0, stdout: expect.stringContaining(message) });

test('a dry run foretells the writes and bytes, the manifest goes last, and a repeat writes nothing', async () => {
  const bytes = [...a.values.values()].reduce((sum, value) => sum + value.length, 0);
  const dry = await edge25('publish', folderOf(a), '--dry-run');
  expect(dry).toMatchObject(success(`${a.values.size} writes, ${bytes.toLocaleString('en')} bytes`));
  expect(dry.stdout).toContain(`${(a.values.size / 10).toFixed(1)}% of the free plan's daily writes`);
  expect(cloudflare.calls.filter((call) => !call.startsWith('GET'))).toEqual([]);

  cloudflare.kv.listLag = 60_000;
  for (let run = 0; run < 2; run++) expect(await edge25('publish', folderOf(a))).toMatchObject(success('3 pages'));
  expect(cloudflare.kv.written).toHaveLength(a.values.size);
  expect(cloudflare.kv.written.at(-1)).toBe(manifestKey('default'));
  expect(new Map([...cloudflare.values].map(([key, value]) => [key, value.bytes]))).toEqual(a.values);
});

test('a named index is published, listed, rolled back and removed', async () => {
  await edge25('publish', folderOf(a), '--name', 'pr/12');
  expect(await edge25('publish', folderOf(b), '--name', 'pr/12')).toMatchObject(
    success('"edge25 rollback --name pr/12"'),
  );
  expect((await edge25('list', '--worker', 'misspelt')).stderr).toContain('"misspelt" has no namespace');
  expect(cloudflare.values.has(manifestKey('default'))).toBe(false);
  expect((await edge25('list')).stdout).toMatch(/^pr\/12 {2}20\S+ {2}3 pages, .*previous: 3 pages/);
  expect(await edge25('rollback')).toMatchObject(failure('No index named "default"'));
  await edge25('rollback', '--name', 'pr/12', '--dry-run');
  expect(live('pr/12')).toBe(b.generation);
  await edge25('rollback', '--name', 'pr/12');
  expect(live('pr/12')).toBe(a.generation);
  expect(await edge25('remove', 'pr/12')).toMatchObject(success('marked'));
  expect(await edge25('clean')).toMatchObject(success('0 old values deleted, 0 marked'));
  expect(await edge25('list')).toMatchObject({ code: 0, stdout: '' });
});

test('a publish that the quota stops says that the live index is as it was, and resumes', async () => {
  await edge25('publish', folderOf(a));
  cloudflare.kv.left.writes = [...b.values.keys()].filter((key) => !a.values.has(key)).length;
  const stopped = await edge25('publish', folderOf(b));
  expect(stopped).toMatchObject(failure('free usage limit'));
  expect(stopped.stderr).toContain('The live index is as it was');
  expect(live()).toBe(a.generation);
  cloudflare.kv.left.writes = 1;
  expect((await edge25('publish', folderOf(b))).code).toBe(0);
  expect(live()).toBe(b.generation);
});

test.skipIf(process.platform === 'win32')('an interrupted publish says that the live index is as it was', async () => {
  await edge25('publish', folderOf(a));
  const child = spawn(process.execPath, [distFile('cli.js'), 'publish', folderOf(b)], {
    env: { ...process.env, ...env },
  });
  const closed = once(child, 'close');
  cloudflare.intercept = async (call) => {
    if (call.startsWith('PUT') && child.kill('SIGINT')) await closed;
    return undefined;
  };
  expect(await text(child.stderr)).toContain('Interrupted. The live index is as it was');
  expect((await closed)[0]).toBe(130);
  expect(live()).toBe(a.generation);
});

test('a built index that is not whole fails its check, and nothing of it is published', async () => {
  const folder = folderOf(a);
  expect(await edge25('check', folder)).toMatchObject(success('is whole'));
  const [lost, altered] = a.manifest.valueKeys();
  rmSync(join(folder, lost));
  writeFiles(folder, [[altered, 'other bytes']]);
  for (const command of ['check', 'publish']) {
    const result = await edge25(command, folder);
    expect(result).toMatchObject(failure(`${lost} is missing`));
    expect(result.stderr).toContain(`${altered} is damaged`);
  }
  expect(cloudflare.kv.namespaces.size).toBe(0);
});

test('check finds what is wrong in KV, and --repair writes just that', async () => {
  await edge25('publish', folderOf(a));
  const [lost, cut] = a.manifest.valueKeys();
  cloudflare.values.delete(lost);
  cloudflare.values.set(cut, { bytes: a.values.get(cut)?.subarray(1) as Uint8Array, writtenAt: 0 });
  expect(await edge25('check')).toMatchObject(failure(`${cut} is damaged`));
  cloudflare.kv.written = [];
  await edge25('publish', folderOf(a), '--repair');
  expect(cloudflare.kv.written).toEqual([lost, cut]);
  expect(await edge25('check')).toMatchObject(success('is whole'));
});

test('publish refuses to put a new version under a Worker that reads the old one', async () => {
  await edge25('publish', folderOf(a));
  cloudflare.values.set(manifestKey('default'), { bytes: withOlderFormat(a.manifest.frame.bytes), writtenAt: 0 });
  expect(await edge25('publish', folderOf(b))).toMatchObject(failure('Run "edge25 deploy"'));
  expect(await edge25('check')).toMatchObject(failure('this edge25 reads format'));
  expect(live()).toBe(a.generation);
});

test("the namespace is the Worker's, or the titled one for a token that cannot see Workers", async () => {
  for (let id = 0; id < 60; id++)
    cloudflare.kv.namespaces.set(`n${id}`, { title: id < 59 ? `n${id}` : 'edge25-index', values: new Map() });
  const used = () =>
    [...cloudflare.kv.namespaces]
      .filter(([, { values }]) => [...values.keys()].some((key) => key.startsWith(VALUE_PREFIX)))
      .map(([id]) => id);
  cloudflare.workers.set('edge25', {
    script: '',
    bindings: [{ name: 'INDEX', type: 'kv_namespace', namespace_id: 'n3' }],
  });
  await edge25('publish', folderOf(a));
  expect(used()).toEqual(['n3']);
  cloudflare.intercept = (call) =>
    call.includes('/workers/') ? refusal(403, 10000, 'Authentication error') : undefined;
  await edge25('publish', folderOf(a));
  expect(used()).toEqual(['n3', 'n59']);
});

test('credentials come from an API key too, and a wrong or absent one is explained and never shown', async () => {
  env = { ...env, CLOUDFLARE_API_TOKEN: '', CLOUDFLARE_ACCOUNT_ID: '' };
  expect(await edge25('list')).toMatchObject(failure('npx wrangler login'));
  for (const token of ['hush-hush', 'hush\nhush']) {
    const { code, stderr } = await runCli(['list'], { env: { ...env, CLOUDFLARE_API_TOKEN: token } });
    expect([code, /token/.test(stderr), /hush/.test(stderr)]).toEqual([1, true, false]);
  }
  env = { ...env, CLOUDFLARE_API_KEY: API_TOKEN, CLOUDFLARE_EMAIL: 'me@example.com' };
  expect((await edge25('list')).code).toBe(0);
  cloudflare.accounts.push({ id: 'b'.repeat(32), name: 'Second' });
  expect(await edge25('list')).toMatchObject(failure(`${'b'.repeat(32)}  Second`));
});

test.each(['', '..', 'a b', '"><b>', 'x'.repeat(129)])('the name %j is refused before any call', async (name) => {
  expect(await edge25('publish', folderOf(a), '--name', name)).toMatchObject(failure('--name'));
  expect(cloudflare.calls).toEqual([]);
});
