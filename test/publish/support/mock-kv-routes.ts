import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';

export interface StoredValue {
  bytes: Uint8Array;
  metadata?: unknown;
  ttl?: number;
  writtenAt: number;
}

export class KvAccount {
  namespaces = new Map<string, { title: string; values: Map<string, StoredValue> }>();
  /** What is left of the day's quota. */
  left = { writes: 1000, deletes: 1000 };
  /** Every key written or deleted, in order. */
  written: string[] = [];
  deleted: string[] = [];
  /** A listing leaves out what was written this recently, in milliseconds. */
  listLag = 0;
  /** Whether a bulk call should report this key as unsuccessful. */
  fails = (_key: string) => false;
}

export const ok = (result: unknown, more = {}) =>
  Response.json({ success: true, errors: [], messages: [], result, ...more });

export const refusal = (status: number, code: number, message: string, headers = {}) =>
  Response.json({ success: false, errors: [{ code, message }], messages: [], result: null }, { status, headers });

function refuse(status: number, code: number, message: string): never {
  throw new HTTPException(status as 400, { res: refusal(status, code, message) });
}

/**
 * `/accounts/ID/storage/kv/namespaces`, with the limits that Cloudflare documents. The client acts only on the codes
 * 10013, 10014 and 10048, which are Cloudflare's; the others may differ there.
 */
export function kvRoutes(account: KvAccount) {
  const app = new Hono();
  const valuesOf = (id: string) => account.namespaces.get(id)?.values ?? refuse(404, 10013, 'namespace not found');

  function bulk(keys: string[], quota: 'writes' | 'deletes', apply: (key: string, at: number) => boolean) {
    if (keys.length > 10_000) refuse(413, 10012, 'a bulk call takes at most 10,000 keys');
    if (keys.some((key) => !key || Buffer.byteLength(key) > 512)) refuse(414, 10030, 'a key takes at most 512 bytes');
    if (keys.length > account.left[quota]) {
      refuse(429, 10048, 'your account has reached the free usage limit for this operation for today');
    }
    const failed = keys.filter((key, at) => account.fails(key) || !apply(key, at));
    account.left[quota] -= keys.length - failed.length;
    return ok({ successful_key_count: keys.length - failed.length, unsuccessful_keys: failed });
  }

  app.get('/', ({ req }) => {
    const size = Number(req.query('per_page') ?? 20);
    const start = (Number(req.query('page') ?? 1) - 1) * size;
    return ok([...account.namespaces].slice(start, start + size).map(([id, { title }]) => ({ id, title })));
  });

  app.post('/', async ({ req }) => {
    const { title } = await req.json();
    if ([...account.namespaces.values()].some((namespace) => namespace.title === title)) {
      refuse(400, 10014, 'a namespace with this account ID and title already exists');
    }
    const id = String(account.namespaces.size + 1).padStart(32, 'e');
    account.namespaces.set(id, { title, values: new Map() });
    return ok({ id, title });
  });

  app.get('/:id/keys', ({ req }) => {
    const { prefix = '', cursor, limit = '1000' } = req.query();
    if (Number(limit) < 10 || Number(limit) > 1000) refuse(400, 10028, 'limit must be from 10 to 1000');
    const values = valuesOf(req.param('id'));
    // Every listing starts with an empty page, as one that passes over deleted keys does.
    if (!cursor) return ok([], { result_info: { count: 0, cursor: '>' } });
    const rest = [...values]
      .filter(([key]) => key.startsWith(prefix) && key > cursor.slice(1))
      .filter(([, value]) => Date.now() - value.writtenAt >= account.listLag)
      .sort(([a], [b]) => (a < b ? -1 : 1));
    const page = rest.slice(0, Number(limit)).map(([name, { metadata }]) => ({ name, metadata }));
    const next = rest.length > page.length ? `>${page.at(-1)?.name}` : '';
    return ok(page, { result_info: { count: page.length, cursor: next } });
  });

  app.get('/:id/values/:key', ({ req }) => {
    const value = valuesOf(req.param('id')).get(req.param('key')) ?? refuse(404, 10009, "get: 'key not found'");
    return new Response(value.bytes);
  });

  app.put('/:id/bulk', async ({ req }) => {
    const values = valuesOf(req.param('id'));
    const body = await req.text();
    if (body.length > 100e6) refuse(413, 10024, 'a bulk write takes at most 100 MB');
    const pairs: { key: string; value: string; base64?: boolean; metadata?: unknown; expiration_ttl?: number }[] =
      JSON.parse(body);
    const entries = pairs.map(({ value, base64, metadata, expiration_ttl: ttl }) => {
      const bytes = new Uint8Array(Buffer.from(value, base64 ? 'base64' : 'utf8'));
      if (bytes.length > 25 * 2 ** 20) refuse(413, 10024, 'a value takes at most 25 MiB');
      if (JSON.stringify(metadata ?? null).length > 1024) refuse(413, 10024, 'metadata takes at most 1024 bytes');
      if (ttl !== undefined && ttl < 60) refuse(400, 10034, 'expiration_ttl must be at least 60');
      return { bytes, metadata, ttl, writtenAt: Date.now() };
    });
    const write = (key: string, at: number) => {
      if (Date.now() - (values.get(key)?.writtenAt ?? 0) < 1000) return false;
      values.set(key, entries[at]);
      account.written.push(key);
      return true;
    };
    return bulk(
      pairs.map((pair) => pair.key),
      'writes',
      write,
    );
  });

  app.post('/:id/bulk/delete', async ({ req }) => {
    const values = valuesOf(req.param('id'));
    return bulk(await req.json(), 'deletes', (key) => {
      values.delete(key);
      account.deleted.push(key);
      return true;
    });
  });

  return app;
}
