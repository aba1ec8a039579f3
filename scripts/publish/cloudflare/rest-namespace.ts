import { UserError } from '../../user-error.ts';
import { type Entry, MAX_VALUE_BYTES, type Namespace } from '../namespace.ts';
import { sleep } from '../timing.ts';
import { type Api, ApiError, ATTEMPTS, backOff, type Call } from './api.ts';

const NAMESPACE_NOT_FOUND = 10013;

function toPair({ key, bytes, metadata, ttlSeconds }: Entry): object {
  if (bytes.length > MAX_VALUE_BYTES)
    throw new UserError(`${key} has ${bytes.length} bytes, over KV's limit of 25 MiB.`);
  const value = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64');
  return { key, value, base64: true, metadata, expiration_ttl: ttlSeconds };
}

/** `path` is the namespace's own, under the API's base URL. */
export function restNamespace(api: Api, path: string): Namespace {
  /** A bulk call can succeed and still name keys that failed, which must be sent again. */
  async function bulk(route: string, items: Map<string, unknown>, call: Call): Promise<void> {
    let keys = [...items.keys()];
    for (let setbacks = 0; setbacks < ATTEMPTS; ) {
      const body = keys.map((key) => items.get(key));
      const { result } = await api.json<{ unsuccessful_keys?: string[] } | null>(path + route, { ...call, body });
      const failed = new Set(result?.unsuccessful_keys);
      if (failed.size === 0) return;
      if (failed.size >= keys.length) setbacks++;
      keys = keys.filter((key) => failed.has(key));
      // KV takes one write a second to a key.
      await sleep(Math.max(1000, backOff(setbacks - 1)));
    }
    throw new UserError(`KV kept failing on ${keys.length} of ${items.size} keys, such as ${keys[0]}.`);
  }

  return {
    async list(prefix) {
      const keys = new Map<string, unknown>();
      let cursor: string | undefined;
      // Only the cursor tells the end: an empty page need not be the last.
      do {
        const query = new URLSearchParams({ prefix, limit: '1000', ...(cursor && { cursor }) });
        const page = await api.json<{ name: string; metadata?: unknown }[]>(`${path}/keys?${query}`);
        for (const { name, metadata } of page.result) keys.set(name, metadata);
        cursor = page.result_info?.cursor;
      } while (cursor);
      return keys;
    },

    async get(key) {
      try {
        return await api.bytes(`${path}/values/${encodeURIComponent(key)}`);
      } catch (error) {
        if (error instanceof ApiError && error.status === 404 && error.code !== NAMESPACE_NOT_FOUND) return null;
        throw error;
      }
    },

    put: async (entries, deadline) =>
      bulk('/bulk', new Map(entries.map((entry) => [entry.key, toPair(entry)])), { method: 'PUT', deadline }),

    delete: (keys, deadline) =>
      bulk('/bulk/delete', new Map(keys.map((key) => [key, key])), { method: 'POST', deadline }),
  };
}
