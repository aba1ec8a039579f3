import { on } from 'node:events';
import { build } from 'esbuild';
import { fetch, Miniflare } from 'miniflare';
import pMap from 'p-map';
import { MANIFEST_PREFIX } from '../../src/format/keys.ts';
import { COMPATIBILITY_DATE } from '../../src/worker/version.ts';
import { Client } from './client.ts';

export type WorkerName = 'edge25' | 'minisearch' | 'd1';

const PUTS_AT_ONCE = 16;

async function bundle(name: WorkerName): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [`scripts/bench/workers/${name}.ts`],
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2023',
    conditions: ['workerd', 'worker'],
    write: false,
  });
  return outputFiles[0].text;
}

/** One workerd process, with an isolate and a loopback port for each Worker, all bound to one local KV and one D1. */
export class Workerd implements AsyncDisposable {
  readonly clients: Client[];
  /** The milliseconds until every isolate had run its script. */
  readonly startedIn: number;
  private readonly miniflare: Miniflare;

  private constructor(miniflare: Miniflare, clients: Client[], startedIn: number) {
    this.startedIn = startedIn;
    this.miniflare = miniflare;
    this.clients = clients;
  }

  static async start(names: WorkerName[], options: { inspect?: boolean } = {}): Promise<Workerd> {
    const workers = await Promise.all(
      names.map(async (name, at) => ({
        name: `worker${at}`,
        modules: [{ type: 'ESModule' as const, path: `${name}.js`, contents: await bundle(name) }],
        compatibilityDate: COMPATIBILITY_DATE,
        kvNamespaces: ['INDEX'],
        d1Databases: ['DB'],
        // A socket of its own skips Miniflare's router, which costs more than a search does.
        unsafeDirectSockets: [{ host: '127.0.0.1', port: 0 }],
        unsafeInspectorProxy: options.inspect,
      })),
    );
    const began = performance.now();
    const miniflare = new Miniflare({ cf: false, inspectorPort: options.inspect ? 0 : undefined, workers });
    const urls = await Promise.all(workers.map(({ name }) => miniflare.unsafeGetDirectURL(name)));
    return new Workerd(
      miniflare,
      urls.map(({ port }) => new Client(port)),
      performance.now() - began,
    );
  }

  /** Writes values to KV in the order of a publish: manifests last. */
  async put(values: Iterable<[string, Uint8Array]>): Promise<void> {
    const kv = await this.miniflare.getKVNamespace('INDEX');
    const pairs = [...values];
    for (const manifests of [false, true]) {
      const batch = pairs.filter(([key]) => key.startsWith(MANIFEST_PREFIX) === manifests);
      await pMap(batch, ([key, value]) => kv.put(key, new Uint8Array(value)), { concurrency: PUTS_AT_ONCE });
    }
  }

  /** Gives a gauge of the first isolate's megabytes: heap and array buffers, with its garbage unless told to collect it. */
  async memoryGauge(): Promise<(collect?: boolean) => Promise<number>> {
    const { port } = await this.miniflare.getInspectorURL();
    const { webSocket } = await fetch(`http://127.0.0.1:${port}/worker0`, { headers: { Upgrade: 'websocket' } });
    if (!webSocket) throw new Error("workerd's inspector refused the connection.");
    webSocket.accept();
    let asked = 0;
    const ask = async (method: string): Promise<Record<string, number>> => {
      const id = ++asked;
      const messages = on(webSocket as EventTarget, 'message');
      webSocket.send(JSON.stringify({ id, method }));
      for await (const [{ data }] of messages) {
        const { id: answered, result } = JSON.parse(data);
        if (answered === id) return result;
      }
      throw new Error("workerd's inspector did not answer.");
    };
    return async (collect) => {
      // Taking a snapshot is the one way to a full collection that workerd's inspector answers.
      if (collect) await ask('HeapProfiler.takeHeapSnapshot');
      const { usedSize, embedderHeapUsedSize, backingStorageSize } = await ask('Runtime.getHeapUsage');
      return (usedSize + embedderHeapUsedSize + backingStorageSize) / 1e6;
    };
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.miniflare.dispose();
  }
}
