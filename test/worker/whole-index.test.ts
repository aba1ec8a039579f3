import { afterEach, describe, expect, test, vi } from 'vitest';
import { KvReads } from '../../src/worker/kv-reads.ts';
import { fakeKv, isolate } from '../support/fake-kv.ts';
import { copyInto, edition, fakeCaches, halfPublished, idsIn, MANIFEST, manifestOf, timingOf } from './fixtures.ts';

const [old, next] = [await edition('old'), await edition('next')];
const KETTLE = '/search?q=kettle';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

describe('a manifest that arrives before its values', () => {
  test('is answered from the previous index, uncached, until they come', async () => {
    const values = halfPublished(old, next);
    const { caches, entries } = fakeCaches();
    const worker = isolate({ INDEX: fakeKv(values) }, { caches });
    const early = await worker.fetch(KETTLE);
    await worker.settle();
    expect([await idsIn(early), early.headers.get('Cache-Control'), timingOf(early).index, entries.size]).toEqual([
      'old',
      'no-store',
      'previous',
      0,
    ]);
    copyInto(values, next, { manifest: false });
    expect(await idsIn(worker.fetch(KETTLE, { headers: { 'If-None-Match': `${early.headers.get('ETag')}` } }))).toBe(
      'next',
    );
  });

  test('gives one whole answer, whichever value is late', async () => {
    const bodyFrom = async (values: typeof old) => (await isolate({ INDEX: fakeKv(values) }).fetch(KETTLE)).text();
    const bodies = new Set<string>();
    for (const late of next.keys()) {
      const values = halfPublished(old, next);
      copyInto(values, new Map([...next].filter(([key]) => key !== late)), { manifest: false });
      bodies.add(await bodyFrom(values));
    }
    expect(bodies).toEqual(new Set([await bodyFrom(old), await bodyFrom(next)]));
  });

  test('is not pinned by misses that KV has cached', async () => {
    const values = new Map(next);
    const kv = fakeKv(values);
    kv.before = (keys, cacheTtl) => {
      for (const key of keys) cacheTtl > 30 ? values.delete(key) : values.set(key, next.get(key) as Uint8Array);
    };
    expect(await idsIn(isolate({ INDEX: kv }).fetch(KETTLE))).toBe('next');
  });

  test('is an error when there is no previous index', async () => {
    expect(await idsIn(isolate({ INDEX: fakeKv(new Map([[MANIFEST, manifestOf(next)]])) }).fetch(KETTLE))).toBe(
      'value_missing',
    );
  });

  test('does not blame the visitor for a key that only the new index has', async () => {
    const wider = await edition('next', { filterKeys: ['size'] });
    const worker = isolate({ INDEX: fakeKv(halfPublished(old, wider)) });
    expect(await idsIn(worker.fetch(`${KETTLE}&facets=size`))).toBe('value_missing');
  });
});

describe.each([
  ['format', 4],
  ['analyzer', 6],
])('an index with another %s version', (_, at) => {
  const future = new Map([[MANIFEST, Uint8Array.from(manifestOf(next)).fill(99, at, at + 1)]]);

  test('is a clear error', async () => {
    const response = await isolate({ INDEX: fakeKv(future) }).fetch(KETTLE);
    expect(response.status).toBe(503);
    expect((await response.json()).error).toEqual({
      code: 'version_mismatch',
      message: expect.stringMatching(/99.*edge25 deploy/),
    });
  });

  test('leaves the previous one serving until the Worker is upgraded', async () => {
    const worker = isolate({ INDEX: fakeKv(halfPublished(old, future)) });
    expect(await idsIn(worker.fetch(KETTLE))).toBe('old');
    expect((await (await worker.fetch('/health')).json()).status).toBe('outdated');
  });
});

describe('KV trouble', () => {
  const fail = () => Promise.reject(new Error('KV GET failed: 500'));
  const hang = () => new Promise(() => {});

  function troubled() {
    vi.useFakeTimers({ toFake: ['Date', 'setTimeout', 'clearTimeout'] });
    vi.spyOn(console, 'error').mockImplementation(() => {});
    const kv = fakeKv(old);
    const worker = isolate({ INDEX: kv });
    /** Lets time pass only while a read is stuck, so that real work such as hashing is never timed out. */
    const ask = (trouble: () => Promise<unknown>, times: number) => {
      let left = times;
      kv.calls.length = 0;
      kv.before = () => {
        if (left-- <= 0) return undefined;
        if (trouble === hang) setImmediate(() => vi.advanceTimersByTime(3000));
        return trouble();
      };
      return idsIn(worker.fetch(KETTLE));
    };
    return { kv, ask };
  }

  test.each([fail, hang])(
    'a read is tried three times, then it is a 503 that is soon forgotten (%#)',
    async (trouble) => {
      const { kv, ask } = troubled();
      expect([await ask(trouble, 99), kv.calls.length]).toEqual(['kv_unavailable', 3]);
      expect(await ask(trouble, 2)).toBe('old');
    },
  );

  test.each([fail, hang])(
    'a failed refresh keeps the held manifest, and is not tried by every request (%#)',
    async (trouble) => {
      const { kv, ask } = troubled();
      await ask(trouble, 0);
      vi.advanceTimersByTime(600_000);
      expect([await ask(trouble, 99), kv.calls.length]).toEqual(['old', 1]);
      expect([await ask(trouble, 99), kv.calls.length]).toEqual(['old', 0]);
    },
  );
});

describe('reads', () => {
  const keys = Array.from({ length: 250 }, (_, at) => `key${at}`);
  const values = new Map(keys.map((key) => [key, Buffer.from(key)]));

  test('a seventh at once is another round, and so is one that waited for them', async () => {
    const reads = new KvReads(fakeKv(values));
    await Promise.all(keys.slice(0, 7).map((key) => reads.value(key, 30)));
    expect(reads.rounds).toBe(2);
    await reads.store(30).texts(keys);
    expect([reads.rounds, reads.keys]).toEqual([3, 257]);
  });

  test('a bulk read that is too large is split', async () => {
    const kv = fakeKv(values);
    kv.before = (asked) => asked.length > 30 && Promise.reject(new Error('KV GET_BULK failed: 413 Payload Too Large'));
    expect(await new KvReads(kv).store(30).texts([...keys, 'absent'])).toEqual([...keys, null]);
  });

  test("stop short of the platform's cap", async () => {
    const kv = fakeKv(values);
    const reads = new KvReads(kv);
    await expect(Promise.all(Array.from({ length: 1200 }, () => reads.value('key1', 30)))).rejects.toThrow('KV reads');
    expect(kv.calls).toHaveLength(950);
  });
});
