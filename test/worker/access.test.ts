import { describe, expect, test } from 'vitest';
import { fakeKv, isolate } from '../support/fake-kv.ts';
import { edition, fakeCaches, halfPublished, idsIn } from './fixtures.ts';

const SITE = 'https://docs.example.com';
const open = await edition('open');
const secret = await edition('secret', { private: true });
const fenced = await edition('fenced', { origins: [SITE] });
const KETTLE = '/search?q=kettle';
const bearer = (token: string) => ({ headers: { Authorization: `Bearer ${token}` } });

describe('a private index', () => {
  test.each([KETTLE, '/search', '/search?filter=unknown:1', '/info'])(
    'needs the token for %s, hot or cold',
    async (path) => {
      const worker = isolate({ INDEX: fakeKv(secret), EDGE25_TOKEN: 'sesame' });
      expect((await worker.fetch(path)).status).toBe(401);
      expect((await worker.fetch(path, bearer('sesame'))).status).not.toBe(401);
      for (const init of [{}, bearer('sesam'), bearer('sesame2'), bearer(''), { headers: { 'If-None-Match': '*' } }]) {
        expect((await worker.fetch(path, init)).status).toBe(401);
      }
    },
  );

  test.each([undefined, '', ' '])('fails closed when the secret is %j', async (EDGE25_TOKEN) => {
    const worker = isolate({ INDEX: fakeKv(secret), EDGE25_TOKEN });
    expect(await idsIn(worker.fetch(KETTLE, bearer(String(EDGE25_TOKEN))))).toBe('token_not_set');
  });

  test('reaches no shared cache', async () => {
    const { caches, entries } = fakeCaches();
    const worker = isolate({ INDEX: fakeKv(secret), EDGE25_TOKEN: 'sesame\n' }, { caches });
    const response = await worker.fetch(KETTLE, bearer('sesame'));
    await worker.settle();
    expect([await idsIn(response), response.headers.get('Cache-Control'), entries.size]).toEqual([
      'secret',
      'private, no-store',
      0,
    ]);
  });

  test('has the same /health as a public one', async () => {
    const health = async (values: typeof open) => {
      const response = await isolate({ INDEX: fakeKv(values) }).fetch('/health');
      return [response.status, await response.text(), [...response.headers]];
    };
    expect(await health(secret)).toEqual(await health(open));
  });

  test('guards the public index before it', async () => {
    const worker = isolate({ INDEX: fakeKv(halfPublished(open, secret)), EDGE25_TOKEN: 'sesame' });
    expect(await idsIn(worker.fetch(KETTLE, bearer('sesame')))).toBe('open');
    expect(await idsIn(worker.fetch(KETTLE))).toBe('unauthorized');
  });

  test('stays private behind a public index that follows it', async () => {
    const worker = isolate({ INDEX: fakeKv(halfPublished(secret, open)), EDGE25_TOKEN: 'sesame' });
    const response = await worker.fetch(KETTLE, bearer('sesame'));
    expect([await idsIn(response), response.headers.get('Cache-Control')]).toEqual(['secret', 'private, no-store']);
    expect(await idsIn(worker.fetch(KETTLE))).toBe('value_missing');
  });
});

test('origins can be restricted', async () => {
  const worker = isolate({ INDEX: fakeKv(fenced) });
  const from = async (Origin?: string) => {
    const { status, headers } = await worker.fetch(KETTLE, { headers: Origin ? { Origin } : {} });
    expect([headers.get('Vary'), headers.get('Cache-Control')]).toEqual([
      expect.stringContaining('Origin'),
      expect.not.stringContaining('public'),
    ]);
    return [status, headers.get('Access-Control-Allow-Origin')];
  };
  expect(await from(SITE)).toEqual([200, SITE]);
  expect(await from(`${SITE}.example.org`)).toEqual([403, null]);
  expect(await from('null')).toEqual([403, null]);
  expect(await from()).toEqual([200, null]);
});

test('a preflight allows the token and reads nothing', async () => {
  const kv = fakeKv(secret);
  const { status, headers } = await isolate({ INDEX: kv }).fetch(KETTLE, { method: 'OPTIONS' });
  expect([status, headers.get('Access-Control-Allow-Headers'), kv.calls]).toEqual([
    204,
    expect.stringContaining('Authorization'),
    [],
  ]);
});

test('the rate limiter is asked by address before KV is, and its failure stops nobody', async () => {
  const kv = fakeKv(open);
  const limit = async ({ key }: { key: string }) => {
    if (key === 'unknown') throw new Error('down');
    return { success: key !== '192.0.2.1' };
  };
  const worker = isolate({ INDEX: kv, RATE_LIMITER: { limit } });
  const from = (address: string) => worker.fetch(KETTLE, { headers: { 'CF-Connecting-IP': address } });
  expect([(await from('192.0.2.1')).status, kv.calls]).toEqual([429, []]);
  expect([await idsIn(from('192.0.2.2')), await idsIn(worker.fetch(KETTLE))]).toEqual(['open', 'open']);
});
