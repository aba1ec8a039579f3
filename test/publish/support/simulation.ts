import { cleanUp } from '../../../scripts/publish/clean-up.ts';
import type { Namespace } from '../../../scripts/publish/namespace.ts';
import { removeIndex } from '../../../scripts/publish/remove.ts';
import { rollback } from '../../../scripts/publish/rollback.ts';
import { CALM, GRACE, HOUR, MINUTE, SETTLE, STALENESS, sleep } from '../../../scripts/publish/timing.ts';
import { UserError } from '../../../scripts/user-error.ts';
import { createApp } from '../../../src/worker/app.ts';
import { Judge, type KnownSite, NAMES } from './judge.ts';
import { Killed, KvHistory, Location, restClient } from './kv-model.ts';
import { Random } from './random.ts';
import { publishSite, SILENT } from './sites.ts';

const BURSTS = 6;
const QUERIES_A_BURST = 4;
const COMMAND_MIX = Object.entries({ publish: 8, clean: 4, rollback: 3, remove: 1 }).flatMap(([kind, share]) =>
  Array(share).fill(kind),
);
const GAPS = [0, SETTLE, CALM - 5 * MINUTE, GRACE - 5 * MINUTE, GRACE, GRACE, 30 * HOUR];

/** Breaks the protocol on purpose, to show that the simulation notices. */
export interface Sabotage {
  client?(kv: Namespace, command: string): Namespace;
  atEdge?(key: string, bytes: Uint8Array): Uint8Array;
}

export type Tally = Record<string, number>;

/** One seeded schedule: bursts of overlapping commands, some killed or out of quota, under queries at two locations. */
export async function simulate(seed: number, sites: KnownSite[], tally: Tally, sabotage: Sabotage = {}) {
  const random = new Random(seed);
  const history = new KvHistory();
  const count = (event: string) => {
    tally[event] = (tally[event] ?? 0) + 1;
  };
  const judge = new Judge(history, sites, count);

  const startIsolate = (location: Location) => {
    const seen: { key: string; at: number; bytes?: Uint8Array }[] = [];
    const INDEX = location.binding((key, bytes) => {
      seen.push({ key, at: Date.now(), bytes });
      return bytes && (sabotage.atEdge?.(key, bytes) ?? bytes);
    });
    return { location, seen, INDEX, app: createApp() };
  };
  const isolates = [0, 1].map(() => startIsolate(new Location(history, random, STALENESS)));

  async function query() {
    const place = random.below(isolates.length);
    if (random.chance(0.4)) isolates[place] = startIsolate(isolates[place].location);
    const { app, INDEX, location, seen } = isolates[place];
    const asked = { name: random.pick(NAMES), query: random.pick([...sites[0].answers.keys()]), at: Date.now() };
    const context = { waitUntil() {}, passThroughOnException() {}, props: {} };
    const response = await app.request(`/search?index=${asked.name}&q=${asked.query}`, {}, { INDEX }, context);
    judge.response(asked, response.status, await response.text(), location, seen);
  }

  const commands: Record<string, (kv: Namespace, name: string) => Promise<unknown>> = {
    async publish(kv, name) {
      const [site, startedAt] = [random.pick(sites), Date.now()];
      await publishSite(kv, site, { name });
      judge.published(name, site, startedAt);
    },
    rollback: (kv, name) => rollback(kv, { name }, SILENT),
    remove: (kv, name) => removeIndex(kv, name, SILENT),
    clean: (kv) => cleanUp(kv),
  };

  async function command() {
    const kind = random.pick(COMMAND_MIX);
    const kv = restClient(history, random, {
      staleness: STALENESS,
      latency: random.pick([200, 200, 10_000]),
      killedAt: random.chance(0.3) ? random.below(16) : undefined,
      quota: random.chance(0.1) ? random.below(6) : undefined,
    });
    try {
      await commands[kind](sabotage.client?.(kv, kind) ?? kv, random.pick(NAMES));
      count(kind);
    } catch (error) {
      if (!(error instanceof Killed || error instanceof UserError)) throw error;
      count(error instanceof Killed ? 'killed' : 'refused');
    }
  }

  const scatter = (times: number, window: number, act: () => Promise<void>) =>
    Array.from({ length: times }, () => sleep(random.below(window)).then(act));
  for (const name of NAMES) if (random.chance(0.9)) await publishSite(restClient(history, random), sites[0], { name });
  await sleep(SETTLE);
  for (let burst = 0; burst < BURSTS; burst++) {
    await Promise.all([
      ...scatter(1 + random.below(4), MINUTE, command),
      ...scatter(QUERIES_A_BURST, 2 * MINUTE, query),
    ]);
    await sleep(random.pick(GAPS));
  }
  for (let run = 0; run < 3; run++) {
    await sleep(GRACE + HOUR);
    await cleanUp(restClient(history, random));
  }
  await query();
  judge.end();
  return judge.faults;
}
