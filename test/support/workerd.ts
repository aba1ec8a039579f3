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
    for (const [key, value] of queue) await kv.put(key, new Uint8Array(value));
  };
  await Promise.all(Array.from({ length: 16 }, load));
  return { url, kv, miniflare, stop: () => miniflare.dispose() };
}

/** As `startMiniflare`, but requests go to `handler`: the source of a fetch function in which `worker` is ours. */
export function startAround(values: Iterable<[string, Uint8Array]>, handler: string) {
  const sources = {
    'around.js': `import worker from './worker.js'; console.error = () => {}; export default { fetch: ${handler} };`,
    'worker.js': readFileSync(distFile('worker.js'), 'utf8'),
  };
  const modules = Object.entries(sources).map(([path, contents]) => ({ type: 'ESModule' as const, path, contents }));
  return startMiniflare(values, { modules, script: undefined });
}
