import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { createApp } from '../../src/worker/app.ts';
import { sum } from '../evaluate/metrics.ts';
import { Rounds } from './rounds.ts';
import { memoryKv } from './workers/memory-kv.ts';

/** A Worker may wait on this many reads at once. A bulk read is one. */
const OPEN_READS = 6;

export interface Reads {
  rounds: number;
  keys: string[];
  bytes: number;
  body: string;
}

/** With hashing done on this thread, one turn of the event loop lets the Worker ask for all that it can. */
const digestNow = async (_algorithm: unknown, bytes: Uint8Array): Promise<ArrayBuffer> =>
  new Uint8Array(createHash('sha256').update(bytes).digest()).buffer;

/** The Worker's app in Node, with nothing cached and a clock that stands still, counted at its KV binding. */
export function meteredIsolate(values: ReadonlyMap<string, Uint8Array>): (path: string) => Promise<Reads> {
  const app = createApp({ now: () => 0 });
  return async (path) => {
    const rounds = new Rounds();
    const keys: string[] = [];
    const INDEX = memoryKv(values, (asked) => {
      keys.push(...asked);
      return rounds.wait();
    });
    Object.assign(crypto.subtle, { digest: digestNow });
    try {
      const replying = Promise.resolve(app.request(path, {}, { INDEX }));
      const count = await rounds.count(replying, OPEN_READS, setImmediate);
      const response = await replying;
      const body = await response.text();
      if (!response.ok) throw new Error(`${path} gave ${response.status}: ${body}`);
      return { rounds: count, keys, bytes: sum(keys.map((key) => values.get(key)?.length ?? 0)), body };
    } finally {
      Reflect.deleteProperty(crypto.subtle, 'digest');
    }
  };
}
