import { HOLD_PREFIX } from '../../../scripts/publish/hold.ts';
import { MARKS_KEY } from '../../../scripts/publish/marks.ts';
import { MINUTE, STALENESS } from '../../../scripts/publish/timing.ts';
import { MANIFEST_PREFIX, manifestKey, VALUE_PREFIX } from '../../../src/format/keys.ts';
import { readManifestFrame } from '../../../src/format/manifest.ts';
import type { KvHistory, Location } from './kv-model.ts';
import type { Site } from './sites.ts';

export const NAMES = ['default', 'preview'];
const OTHERS_KEYS = ['settings', 'edge25/notes', `${VALUE_PREFIX}notes`];
/** KV's cache, or the isolate's hold on a manifest, with time for a request's reads. */
const CACHED = 32_000;
/** How long after its replacement a manifest may still be served. */
const AFTERLIFE = STALENESS + 2 * CACHED;

export interface KnownSite extends Site {
  keys: string[];
  /** The right body for each query, from the engine over the whole index in memory. */
  answers: Map<string, string>;
}

/** Checks a simulation against the central store's history, without any of the publisher's logic. */
export class Judge {
  readonly faults: string[] = [];
  private readonly history: KvHistory;
  private readonly sites: KnownSite[];
  private readonly count: (event: string) => void;

  constructor(history: KvHistory, sites: KnownSite[], count: (event: string) => void) {
    this.history = history;
    this.sites = sites;
    this.count = count;
    for (const key of OTHERS_KEYS) history.write(key, { key, bytes: new Uint8Array(1) });
    history.onWrite = (key, entry) => {
      if (OTHERS_KEYS.includes(key)) this.faults.push("touched another program's key");
      if (key.startsWith(HOLD_PREFIX)) count('holds');
      else if (key.startsWith(VALUE_PREFIX) && !entry) count('deletions');
      if (key !== MARKS_KEY && (!entry || key.startsWith(MANIFEST_PREFIX))) this.requireWhole();
    };
  }

  response(
    asked: { name: string; query: string; at: number },
    status: number,
    body: string,
    location: Location,
    seen: { key: string; at: number; bytes?: Uint8Array }[],
  ) {
    const held = seen.filter(({ key, at }) => key === manifestKey(asked.name) && at > asked.at - CACHED);
    const chains = held.map(({ bytes }) => this.sitesIn(bytes));
    const isReachable = (site: KnownSite) => site.keys.every((key) => location.arrived(key, asked.at - CACHED));
    const gives = (site?: KnownSite) => site?.answers.get(asked.query) === body;
    if (status !== 200) {
      this.count(chains.some((chain) => chain.length === 0) ? 'no index' : 'unreachable');
      const isExcused = chains.some((chain) => !chain.some(isReachable));
      if (!isExcused || ![404, 503].includes(status)) this.faults.push('an error while a whole index was reachable');
    } else if (chains.some(([live]) => gives(live))) {
      this.count('answers');
    } else {
      this.count('fallbacks');
      const isExcused = chains.some(([live, previous]) => gives(previous) && !isReachable(live));
      if (!isExcused) this.faults.push('a wrong, mixed or outdated answer');
    }
  }

  published(name: string, site: KnownSite, startedAt: number) {
    const wasLive = this.storedSince(name, startedAt - STALENESS).some(([live]) => live === site);
    if (!wasLive) this.faults.push('a publish succeeded without making its index live');
  }

  end() {
    const needed = new Set(
      NAMES.flatMap((name) => this.storedSince(name, Date.now() - MINUTE))
        .flat()
        .flatMap((site) => site.keys),
    );
    const leftOver = this.history.keys(VALUE_PREFIX).filter((key) => !needed.has(key) && !OTHERS_KEYS.includes(key));
    if (leftOver.length + this.history.keys(HOLD_PREFIX).length > 0) this.faults.push('clean-up left unused keys');
  }

  private requireWhole() {
    const inUse = new Set(NAMES.flatMap((name) => this.storedSince(name, Date.now() - AFTERLIFE)).flat());
    const isWhole = (site: KnownSite) => site.keys.every((key) => this.history.read(key));
    if (![...inUse].every(isWhole)) this.faults.push('an index in use lacks a value');
  }

  private storedSince(name: string, time: number) {
    const writes = this.history.writes.get(manifestKey(name)) ?? [];
    const first = writes.findLastIndex((write) => write.at <= time);
    return writes.slice(Math.max(0, first)).map((write) => this.sitesIn(write.entry?.bytes));
  }

  private sitesIn(stored?: Uint8Array): KnownSite[] {
    if (!stored?.length) return [];
    const { generation, rest } = readManifestFrame(stored);
    return [this.sites.find((site) => site.generation === generation) as KnownSite, ...this.sitesIn(rest)];
  }
}
