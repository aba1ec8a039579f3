import { fromUtf8 } from '../../src/format/bytes.ts';
import { type AppOptions, createApp } from '../../src/worker/app.ts';
import type { Bindings, KvReader } from '../../src/worker/bindings.ts';

/** A KV binding over a map, which records each call. `before` can delay or fail one. */
export function fakeKv(values: Map<string, Uint8Array>) {
  const kv = {
    calls: [] as { keys: string[]; cacheTtl: number }[],
    before: undefined as ((keys: string[], cacheTtl: number) => unknown) | undefined,
    async get(asked: string | string[], { cacheTtl }: { cacheTtl: number }) {
      const keys = [asked].flat();
      if (keys.length === 0 || keys.length > 100 || cacheTtl < 30) throw new Error('KV GET failed: 400');
      kv.calls.push({ keys, cacheTtl });
      await kv.before?.(keys, cacheTtl);
      if (typeof asked === 'string') return values.has(asked) ? Uint8Array.from(values.get(asked) ?? []).buffer : null;
      return new Map(keys.map((key) => [key, values.has(key) ? fromUtf8(values.get(key) as Uint8Array) : null]));
    },
  };
  return kv as typeof kv & KvReader;
}

/** A new instance of the Worker in Node. `settle` waits for the work that its replies left running. */
export function isolate(env: Bindings, options?: AppOptions) {
  const app = createApp(options);
  const background: Promise<unknown>[] = [];
  const context = {
    waitUntil: (work: Promise<unknown>) => background.push(work),
    passThroughOnException() {},
    props: {},
  };
  return {
    fetch: async (path: string, init?: RequestInit) => app.request(path, init, env, context),
    settle: () => Promise.all(background.splice(0)),
  };
}
