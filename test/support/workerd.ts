import { readFileSync } from 'node:fs';
import { Miniflare, type WorkerOptions } from 'miniflare';
import { distFile } from '../../scripts/installed.ts';
import { COMPATIBILITY_DATE } from '../../src/worker/version.ts';

/** dist/worker.js in workerd, over Miniflare's KV, which starts with these values, and its Cache API. */
export async function startMiniflare(values: Iterable<[string, Uint8Array]>, options: Partial<WorkerOptions> = {}) {
  const miniflare = new Miniflare({
    modules: true,
    script: readFileSync(distFile('worker.js'), 'utf8'),
    compatibilityDate: COMPATIBILITY_DATE,
    kvNamespaces: ['INDEX'],
    cf: false,
    ...(options as object),
  });
  const url = (await miniflare.ready).origin;
  const kv = await miniflare.getKVNamespace('INDEX');
  const queue = [...values].values();
  const load = async () => {
    for (const [key, value] of queue) await kv.put(key, value);
  };
  await Promise.all(Array.from({ length: 16 }, load));
  return { url, kv, miniflare, stop: () => miniflare.dispose() };
}
