import { beforeAll, expect, test } from 'vitest';
import { HOLD_PREFIX } from '../../scripts/publish/hold.ts';
import { MARKS_KEY } from '../../scripts/publish/marks.ts';
import { MINUTE } from '../../scripts/publish/timing.ts';
import { MANIFEST_PREFIX, VALUE_PREFIX } from '../../src/format/keys.ts';
import { readManifestFrame } from '../../src/format/manifest.ts';
import { DEFAULT_REQUEST } from '../../src/search/request.ts';
import { search } from '../../src/search/search.ts';
import { createValueCache } from '../../src/search/value-cache.ts';
import type { KnownSite } from './support/judge.ts';
import { type Sabotage, simulate, type Tally } from './support/simulation.ts';
import { buildPages } from './support/sites.ts';
import { inVirtualTime } from './support/virtual-time.ts';

const SCHEDULES = Number(process.env.SCHEDULES ?? 1000);
const FIRST_SEED = Number(process.env.SEED ?? 25) * 1e6;
const sites: KnownSite[] = [];

beforeAll(async () => {
  // Sites with the same pages share passages, and sites with the same words share a lexicon, yet no two answer alike.
  for (const [edition, k1] of [
    ['spring', 1],
    ['spring', 2],
    ['spring spring', 1],
    ['autumn', 3],
    ['late winter', 1],
  ] as const) {
    const site = await buildPages([`Boil the kettle, ${edition} edition.`, 'Descale a kettle before you boil.'], {
      tuning: { k1 },
    });
    const answers = new Map<string, string>();
    for (const query of ['kettle', 'boi', 'ketle']) {
      const { response } = await search({ ...site, cache: createValueCache() }, { ...DEFAULT_REQUEST, query });
      expect(response.hits).toHaveLength(2);
      answers.set(query, JSON.stringify(response));
    }
    sites.push({ ...site, answers, keys: [...site.manifest.valueKeys()] });
  }
  expect(new Set(sites.flatMap((site) => [...site.answers.values()])).size).toBe(15);
});

/** Runs schedules until one has a fault. */
function firstFault(tally: Tally, sabotage?: Sabotage) {
  return inVirtualTime(async () => {
    for (let seed = FIRST_SEED; seed < FIRST_SEED + SCHEDULES; seed++) {
      const [fault] = await simulate(seed, sites, tally, sabotage);
      if (fault) return `${fault}, with seed ${seed}`;
    }
  });
}

test(`${SCHEDULES} schedules of killed and overlapping commands never break an index or an answer`, {
  timeout: SCHEDULES * 200,
}, async () => {
  const tally: Tally = {};
  expect(await firstFault(tally)).toBeUndefined();
  if (process.env.SCHEDULES) console.log(tally);
  const events = [
    'publish',
    'rollback',
    'remove',
    'clean',
    'killed',
    'refused',
    'holds',
    'deletions',
    'answers',
    'fallbacks',
  ];
  for (const event of events) expect(tally[event], event).toBeGreaterThan(SCHEDULES / 10);
});

test.each<[string, Sabotage, string]>([
  [
    'the manifest is written before the values',
    {
      client: (kv) => ({
        ...kv,
        async put(entries) {
          if (!entries[0].key.startsWith(VALUE_PREFIX)) return kv.put(entries);
          setTimeout(() => kv.put(entries).catch(() => {}), MINUTE);
        },
      }),
    },
    'lacks a value',
  ],
  [
    'a publish does not see the marks',
    {
      client: (kv, command) =>
        command === 'publish' ? { ...kv, get: async (key) => (key === MARKS_KEY ? null : kv.get(key)) } : kv,
    },
    'lacks a value',
  ],
  [
    'a clean-up does not see the holds',
    { client: (kv) => ({ ...kv, list: async (prefix) => (prefix === HOLD_PREFIX ? new Map() : kv.list(prefix)) }) },
    'lacks a value',
  ],
  [
    'the Worker has no previous manifest to fall back to',
    { atEdge: (key, bytes) => (key.startsWith(MANIFEST_PREFIX) ? readManifestFrame(bytes).bytes : bytes) },
    'an error while a whole index was reachable',
  ],
])('the simulation fails when %s', async (_, sabotage, fault) => {
  expect(await firstFault({}, sabotage)).toContain(fault);
});
