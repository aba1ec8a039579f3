import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Api } from '../../scripts/publish/cloudflare/api.ts';
import { restNamespace } from '../../scripts/publish/cloudflare/rest-namespace.ts';
import type { Namespace } from '../../scripts/publish/namespace.ts';
import { upload } from '../../scripts/publish/upload.ts';
import { contentHash, valueKey } from '../../src/format/keys.ts';
import { memoryStore } from '../../src/search/store.ts';
import { ACCOUNT_ID, MockCloudflare } from './support/mock-cloudflare.ts';
import { refusal } from './support/mock-kv-routes.ts';
import { SILENT } from './support/sites.ts';

const waits = vi.hoisted(() => [] as number[]);
vi.mock('../../scripts/publish/timing.ts', async (original) => ({
  ...(await original<object>()),
  async sleep(milliseconds: number) {
    waits.push(milliseconds);
    vi.setSystemTime(Date.now() + milliseconds);
  },
}));

let cloudflare: MockCloudflare;
let kv: Namespace;
const entry = (key: string) => ({ key, bytes: Uint8Array.of(1) });
const connect = (id: string) => {
  const api = new Api(cloudflare.url, async () => ({ authorization: `Bearer ${cloudflare.token}` }), SILENT);
  return restNamespace(api, `/accounts/${ACCOUNT_ID}/storage/kv/namespaces/${id}`);
};

beforeEach(async () => {
  waits.length = 0;
  cloudflare = await MockCloudflare.start();
  cloudflare.kv.namespaces.set('one', { title: 'one', values: new Map() });
  kv = connect('one');
});

afterEach(() => {
  cloudflare.stop();
  vi.useRealTimers();
});

test('every byte value comes back as it was put, also from a view of a larger buffer', async () => {
  const bytes = Uint8Array.from({ length: 300 }, (_, at) => at).subarray(7);
  await kv.put([{ key: 'a/b c?', bytes }]);
  expect(await kv.get('a/b c?')).toEqual(bytes);
});

test('a missing key is null, but a missing namespace is an error', async () => {
  expect(await kv.get('absent')).toBeNull();
  await expect(connect('other').get('absent')).rejects.toThrow('namespace not found');
});

test('a listing follows its cursor past empty and full pages', async () => {
  cloudflare.kv.left.writes = 3000;
  await kv.put([entry('other'), ...Array.from({ length: 2500 }, (_, at) => entry(`ours/${at}`))]);
  expect((await kv.list('ours/')).size).toBe(2500);
});

test('only the keys that failed are sent again', async () => {
  const failures = ['b', 'c', 'c'];
  cloudflare.kv.fails = (key) => failures.includes(key) && Boolean(failures.splice(failures.indexOf(key), 1));
  await kv.put(['a', 'b', 'c'].map(entry));
  expect(cloudflare.kv.written).toEqual(['a', 'b', 'c']);
});

test('a key that always fails is an error that names it', async () => {
  cloudflare.kv.fails = (key) => key === 'b';
  await expect(kv.put(['a', 'b'].map(entry))).rejects.toThrow('1 of 2 keys, such as b');
  await expect(kv.delete(['b'])).rejects.toThrow('such as b');
});

test('a second write to a key waits out its second', async () => {
  await kv.put([entry('a')]);
  await kv.put([{ key: 'a', bytes: Uint8Array.of(2) }]);
  expect(await kv.get('a')).toEqual(Uint8Array.of(2));
});

test("a dropped connection, a gateway's page and a 429 are tried again", async () => {
  const replies = [
    Response.error(),
    new Response('<html>', { status: 502 }),
    refusal(429, 971, 'wait', { 'retry-after': '7' }),
  ];
  cloudflare.intercept = () => replies.shift();
  await kv.put([entry('a')]);
  expect(cloudflare.kv.written).toEqual(['a']);
  expect(waits).toEqual([250, 500, 7000]);
});

test('the lock-out after 1,200 calls is waited out', async () => {
  for (let call = 0; call <= 1200; call++) expect(await kv.get('absent')).toBeNull();
  expect(waits).toEqual([300_000]);
});

test('an API that stays down is an error after eight tries', async () => {
  cloudflare.intercept = () => new Response('', { status: 503 });
  await expect(kv.get('a')).rejects.toThrow('HTTP 503');
  expect(cloudflare.calls).toHaveLength(8);
});

test('a spent daily quota is not tried again', async () => {
  cloudflare.kv.left.writes = 0;
  await expect(kv.put([entry('a')])).rejects.toThrow('00:00 UTC');
  expect(cloudflare.calls).toHaveLength(1);
});

test('a token that runs out is fetched again', async () => {
  await kv.put([entry('a')]);
  cloudflare.token = 'renewed';
  expect(await kv.get('a')).toEqual(Uint8Array.of(1));
});

test('a deletion is not tried again past its deadline', async () => {
  const replies = [refusal(429, 971, 'wait', { 'retry-after': '120' })];
  cloudflare.intercept = () => replies.shift();
  await expect(kv.delete(['a'], Date.now() + 60_000)).rejects.toThrow('HTTP 429');
  await expect(kv.delete(['a'], Date.now())).rejects.toThrow('ran out');
  expect(cloudflare.kv.deleted).toEqual([]);
});

test('an upload that is over the size of one call is split', async () => {
  const values = new Map<string, Uint8Array>();
  for (let fill = 0; fill < 16; fill++) {
    const bytes = new Uint8Array(5e6).fill(fill);
    values.set(valueKey(await contentHash(bytes)), bytes);
  }
  await upload(kv, memoryStore(values), [...values.keys()], SILENT);
  expect(cloudflare.kv.written.sort()).toEqual([...values.keys()].sort());
});
