import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { manifestKey } from '../../src/format/keys.ts';
import type { Bindings } from '../../src/worker/bindings.ts';
import { fakeKv, isolate } from '../support/fake-kv.ts';
import { copyInto, edition, fakeCaches, idsIn, MANIFEST, manifestOf, timingOf } from './fixtures.ts';

const [first, second] = [await edition('first'), await edition('second')];
const KETTLE = '/search?q=kettle';

function site() {
  const values = new Map(first);
  const kv = fakeKv(values);
  return { values, kv, worker: isolate({ INDEX: kv }) };
}

beforeEach(() => vi.useFakeTimers({ toFake: ['Date'] }));
afterEach(() => vi.useRealTimers());

describe('errors', () => {
  test.each([
    ['GET', '/search?limit=x', 400, 'bad_parameter'],
    ['GET', '/search?cache=no', 400, 'bad_parameter'],
    ['GET', '/search?q=a&filter=missing:1', 400, 'bad_parameter'],
    ['GET', '/search?index=absent', 404, 'unknown_index'],
    ['GET', `/search?index=${'a'.repeat(600)}`, 404, 'unknown_index'],
    ['GET', '/nothing', 404, 'not_found'],
    ['DELETE', '/search', 405, 'method_not_allowed'],
  ])('%s case %# is JSON that any page can read and no cache keeps', async (method, path, status, code) => {
    const response = await site().worker.fetch(path, { method });
    expect([response.status, (await response.json()).error.code]).toEqual([status, code]);
    expect(response.headers.get('Cache-Control')).toBe('no-store');
    expect(response.headers.get('Access-Control-Allow-Origin')).toBe('*');
  });

  test('an empty namespace says what to run, and the first index is seen at once', async () => {
    const { values, worker } = site();
    values.clear();
    const response = await worker.fetch(KETTLE);
    expect([response.status, (await response.json()).error.message]).toEqual([
      503,
      expect.stringContaining('edge25 deploy'),
    ]);
    expect(await (await worker.fetch('/health')).json()).toMatchObject({ status: 'error', format: expect.any(Number) });
    copyInto(values, first);
    expect(await idsIn(worker.fetch(KETTLE))).toBe('first');
  });

  test('a missing binding is named', async () => {
    expect(await idsIn(isolate({} as Bindings).fetch(KETTLE))).toBe('no_binding');
  });
});

describe('caches', () => {
  test('a cold query takes three rounds and a repeated one none, as counted at the binding', async () => {
    const { kv, worker } = site();
    const keys = () => String(kv.calls.splice(0).flatMap((call) => call.keys).length);
    expect(timingOf(await worker.fetch(KETTLE))).toMatchObject({ rounds: '3', reads: keys(), cache: 'miss' });
    expect(timingOf(await worker.fetch('/search?limit=10&q=kettle&x=1'))).toMatchObject({
      rounds: '0',
      cache: 'memory',
    });
    const bypass = await worker.fetch(`${KETTLE}&cache=false`);
    expect([timingOf(bypass).cache, bypass.headers.get('Cache-Control'), keys()]).toEqual(['bypass', 'no-store', '0']);
  });

  test('another isolate answers from the Cache API with the manifest alone, until the index changes', async () => {
    const { values, kv } = site();
    const { caches } = fakeCaches();
    const ask = async () => {
      const worker = isolate({ INDEX: kv }, { caches });
      const response = await worker.fetch(KETTLE);
      await worker.settle();
      return [await idsIn(response), timingOf(response).cache, timingOf(response).rounds];
    };
    expect(await ask()).toEqual(['first', 'miss', '3']);
    expect(await ask()).toEqual(['first', 'edge', '1']);
    copyInto(values, second);
    expect(await ask()).toEqual(['second', 'miss', '3']);
  });

  test.each([
    ['fails', () => Promise.reject(new Error('down'))],
    ['hangs', () => new Promise<never>(() => {})],
  ])('a Cache API that %s is a miss', async (_, open) => {
    expect(await idsIn(isolate({ INDEX: site().kv }, { caches: { open } }).fetch(KETTLE))).toBe('first');
  });

  test('an ETag holds for one request on one index', async () => {
    const { values, worker } = site();
    const headers = { 'If-None-Match': `"x", W/${(await worker.fetch(KETTLE)).headers.get('ETag')}` };
    expect((await worker.fetch(KETTLE, { headers })).status).toBe(304);
    expect((await worker.fetch('/search?q=teapot', { headers })).status).toBe(200);
    copyInto(values, second);
    vi.advanceTimersByTime(30_000);
    expect((await worker.fetch(KETTLE, { headers })).status).toBe(200);
  });
});

describe('the manifest', () => {
  test('is trusted for 30 seconds, by the isolate and HTTP caches together', async () => {
    const { values, worker } = site();
    expect((await worker.fetch(KETTLE)).headers.get('Cache-Control')).toBe('public, max-age=30');
    copyInto(values, second);
    vi.advanceTimersByTime(18_000);
    expect((await worker.fetch(KETTLE)).headers.get('Cache-Control')).toBe('public, max-age=12');
    vi.advanceTimersByTime(12_000);
    expect(await idsIn(worker.fetch(KETTLE))).toBe('second');
  });

  test('is refreshed once, in the background, under traffic', async () => {
    const { values, kv, worker } = site();
    await worker.fetch(KETTLE);
    copyInto(values, second);
    vi.advanceTimersByTime(25_000);
    kv.calls.length = 0;
    const replies = await Promise.all([worker.fetch(KETTLE), worker.fetch(KETTLE)]);
    expect(replies.map((reply) => timingOf(reply).rounds)).toEqual(['0', '0']);
    await worker.settle();
    expect(kv.calls).toEqual([{ keys: [MANIFEST], cacheTtl: 30 }]);
    expect(await idsIn(worker.fetch(KETTLE))).toBe('second');
  });

  test('is read again early when its values have gone', async () => {
    const { values, worker } = site();
    await worker.fetch('/health');
    values.clear();
    copyInto(values, second);
    expect(await idsIn(worker.fetch(KETTLE))).toBe('second');
  });

  test('is kept when a refresh finds it damaged, and dropped when the index is removed', async () => {
    const { values, worker } = site();
    await worker.fetch(KETTLE);
    values.set(MANIFEST, manifestOf(second).subarray(0, 40));
    vi.advanceTimersByTime(60_000);
    expect(await idsIn(worker.fetch(KETTLE))).toBe('first');
    values.delete(MANIFEST);
    vi.advanceTimersByTime(5_000);
    expect(await idsIn(worker.fetch(KETTLE))).toBe('no_index');
  });
});

test('named indexes share a namespace and no answers', async () => {
  const { values, worker } = site();
  copyInto(values, second, { manifest: false });
  values.set(manifestKey('v2'), manifestOf(second));
  expect([await idsIn(worker.fetch(KETTLE)), await idsIn(worker.fetch(`${KETTLE}&index=v2`))]).toEqual([
    'first',
    'second',
  ]);
  expect(await (await worker.fetch('/info?index=v2')).json()).toMatchObject({
    index: 'v2',
    documents: 2,
    fields: expect.arrayContaining(['title', 'text']),
    filters: expect.arrayContaining([{ key: 'kind', numeric: false }]),
  });
});
