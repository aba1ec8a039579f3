import { RequestError } from '../search/request.ts';
import type { Store } from '../search/store.ts';
import type { KvReader } from './bindings.ts';
import { within } from './deadline.ts';
import { HttpError } from './errors.ts';

/** The least `cacheTtl` that KV takes, in seconds. */
export const SHORTEST_TTL = 30;
/** Values never change, so a location may keep them for long. */
export const VALUE_TTL = 24 * 60 * 60;

/** The platform allows 1,000, of which the Cache API may take 50. */
const MAX_OPERATIONS = 950;
const CONNECTIONS = 6;
const BULK_KEYS = 100;
/** How long each try may take, in milliseconds. */
const PATIENCE = [1000, 2000, 3000];
/** Added for each turn that a read spends waiting for a connection. */
const PATIENCE_PER_TURN = 100;

/** One request's reads from KV: timed, tried again, capped and counted. */
export class KvReads {
  /** Dependent rounds, as they would be if every read took equally long. */
  rounds = 0;
  keys = 0;
  bytes = 0;
  private operations = 0;
  private waiting = 0;
  /** The round in which each connection's last read ends. */
  private readonly connections: number[] = new Array(CONNECTIONS).fill(0);
  private readonly kv: KvReader;

  constructor(kv: KvReader) {
    this.kv = kv;
  }

  store(cacheTtl: number): Store {
    return { bytes: (key) => this.value(key, cacheTtl), texts: (keys) => this.texts(keys, cacheTtl) };
  }

  async value(key: string, cacheTtl: number, tries = PATIENCE.length): Promise<Uint8Array | null> {
    const buffer = await this.read(1, tries, () => this.kv.get(key, { type: 'arrayBuffer', cacheTtl }));
    if (!buffer) return null;
    this.bytes += buffer.byteLength;
    return new Uint8Array(buffer);
  }

  private async texts(keys: string[], cacheTtl: number, perCall = BULK_KEYS): Promise<(string | null)[]> {
    const calls: Promise<(string | null)[]>[] = [];
    for (let at = 0; at < keys.length; at += perCall) calls.push(this.bulk(keys.slice(at, at + perCall), cacheTtl));
    return (await Promise.all(calls)).flat();
  }

  private async bulk(keys: string[], cacheTtl: number): Promise<(string | null)[]> {
    const get = (): Promise<Map<string, string | null> | undefined> =>
      this.kv.get(keys, { type: 'text', cacheTtl }).catch((error: unknown) => {
        // KV refuses a reply of over 25 MB with this status, which the binding gives only in its message.
        if (keys.length > 1 && /\b413\b/.test(String(error))) return undefined;
        throw error;
      });
    const found = await this.read(keys.length, PATIENCE.length, get);
    if (!found) return this.texts(keys, cacheTtl, Math.ceil(keys.length / 2));
    const texts = keys.map((key) => found.get(key) ?? null);
    for (const text of texts) this.bytes += text?.length ?? 0;
    return texts;
  }

  private async read<Result>(keys: number, tries: number, get: () => Promise<Result>): Promise<Result> {
    for (let attempt = 0; ; attempt++) {
      if (++this.operations > MAX_OPERATIONS) {
        throw new RequestError('too_costly', `The request needs over ${MAX_OPERATIONS} KV reads. Ask for less.`);
      }
      this.keys += keys;
      const round = this.takeConnection();
      const turns = Math.floor(this.waiting++ / CONNECTIONS);
      try {
        return await within(PATIENCE[attempt] + turns * PATIENCE_PER_TURN, get());
      } catch (error) {
        if (attempt + 1 < tries && this.operations < MAX_OPERATIONS) continue;
        console.error('A KV read failed:', error);
        throw new HttpError(503, 'kv_unavailable', 'KV did not answer. Try again shortly.', { 'Retry-After': '1' });
      } finally {
        this.waiting--;
        this.rounds = Math.max(this.rounds, round);
      }
    }
  }

  /** A read starts after those that have ended, on the connection that is free first. */
  private takeConnection(): number {
    const freeAfter = Math.min(...this.connections);
    const round = Math.max(freeAfter, this.rounds) + 1;
    this.connections[this.connections.indexOf(freeAfter)] = round;
    return round;
  }
}
