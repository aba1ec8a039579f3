import type { Entry, Namespace } from '../../../scripts/publish/namespace.ts';
import { sleep } from '../../../scripts/publish/timing.ts';
import { UserError } from '../../../scripts/user-error.ts';
import { fromUtf8 } from '../../../src/format/bytes.ts';
import type { KvReader } from '../../../src/worker/bindings.ts';
import type { Random } from './random.ts';

export interface Write {
  at: number;
  /** Absent for a deletion. */
  entry?: Entry;
}

/** KV's central store, which remembers every write so that readers can be served from the past. */
export class KvHistory {
  readonly writes = new Map<string, Write[]>();
  onWrite: (key: string, entry?: Entry) => void = () => {};

  write(key: string, entry?: Entry) {
    this.writes.set(key, [...(this.writes.get(key) ?? []), { at: Date.now(), entry }]);
    this.onWrite(key, entry);
  }

  /** The key as it was at `time`, for a reader to whom each write comes `lagOf` late. */
  read(key: string, time = Date.now(), lagOf = (_write: Write) => 0) {
    const write = this.writes.get(key)?.findLast((each) => each.at + lagOf(each) <= time);
    const expired = write?.entry?.ttlSeconds && Date.now() >= write.at + write.entry.ttlSeconds * 1000;
    return expired ? undefined : write?.entry;
  }

  keys(prefix: string) {
    return [...this.writes.keys()].filter((key) => key.startsWith(prefix) && this.read(key));
  }
}

export class Killed extends Error {}

export interface ClientFaults {
  /** How old each read may be. Each key of each read is drawn anew, so reads can also go backwards. */
  staleness?: number;
  latency?: number;
  /** The process dies in this call, which does a random part of its work. */
  killedAt?: number;
  /** Writes and deletes are refused once this many keys are spent. */
  quota?: number;
}

/** One process's view through the REST API. */
export function restClient(history: KvHistory, random: Random, faults: ClientFaults = {}): Namespace {
  let { staleness = 0, latency = 0, killedAt = Number.POSITIVE_INFINITY, quota = Number.POSITIVE_INFINITY } = faults;
  const stale = (key: string) => history.read(key, Date.now() - random.delay(staleness));

  async function call<Result>(work: (isDying: boolean) => Result): Promise<Result> {
    const callsLeft = killedAt--;
    if (callsLeft < 0) throw new Killed();
    await sleep(1 + random.below(latency));
    const result = work(callsLeft === 0);
    if (callsLeft === 0) throw new Killed();
    return result;
  }

  async function change(changes: [string, Entry?][], deadline = Number.POSITIVE_INFINITY) {
    if (Date.now() >= deadline) throw new UserError('Too late.');
    await call((isDying) => {
      for (const [key, entry] of changes) {
        if (quota-- <= 0) throw new UserError('The quota is spent.');
        if (!isDying || random.chance(0.5)) history.write(key, entry);
      }
    });
  }

  return {
    get: (key) => call(() => stale(key)?.bytes ?? null),
    list: (prefix) =>
      call(() => {
        const seen = [...history.writes.keys()].flatMap((key) => (key.startsWith(prefix) && stale(key)) || []);
        return new Map(seen.map(({ key, metadata }) => [key, metadata]));
      }),
    put: (entries, deadline) =>
      change(
        entries.map((entry) => [entry.key, entry]),
        deadline,
      ),
    delete: (keys, deadline) =>
      change(
        keys.map((key) => [key]),
        deadline,
      ),
  };
}

/** A data centre. Writes reach it late and in any order, and it caches a miss as it does a hit. */
export class Location {
  private readonly lags = new Map<Write, number>();
  private readonly cache = new Map<string, { at: number; bytes?: Uint8Array }>();
  private readonly history: KvHistory;
  private readonly random: Random;
  private readonly maxLag: number;

  constructor(history: KvHistory, random: Random, maxLag: number) {
    this.history = history;
    this.random = random;
    this.maxLag = maxLag;
  }

  /** What had arrived here by `time`, cache aside. */
  arrived(key: string, time = Date.now()) {
    return this.history.read(key, time, (write) => {
      if (!this.lags.has(write)) this.lags.set(write, this.random.delay(this.maxLag));
      return this.lags.get(write) as number;
    })?.bytes;
  }

  /** A Worker's binding. `inTransit` sees each value on its way to the Worker, and may change it. */
  binding(inTransit = (_key: string, bytes?: Uint8Array) => bytes): KvReader {
    const read = (key: string, cacheTtl: number) => {
      if (cacheTtl < 30) throw new Error('cacheTtl must be at least 30');
      const cached = this.cache.get(key);
      if (!cached || Date.now() - cached.at >= cacheTtl * 1000)
        this.cache.set(key, { at: Date.now(), bytes: this.arrived(key) });
      return inTransit(key, this.cache.get(key)?.bytes);
    };
    const get = async (keys: string | string[], { cacheTtl }: { cacheTtl: number }) => {
      await sleep(1 + this.random.below(250));
      if (!Array.isArray(keys)) {
        const bytes = read(keys, cacheTtl);
        return bytes ? new Uint8Array(bytes).buffer : null;
      }
      const found = keys.map((key) => [key, read(key, cacheTtl)] as const);
      return new Map(found.map(([key, bytes]) => [key, bytes ? fromUtf8(bytes) : null]));
    };
    return { get } as KvReader;
  }
}
