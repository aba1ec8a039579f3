import { setTimeout } from 'node:timers/promises';
import { type Client, uncachedPath } from '../client.ts';
import { inTurn, type Measure, type Ratio, type Row } from '../measure.ts';
import { meteredIsolate } from '../metered-isolate.ts';
import { MINISEARCH_PARTS, miniSearchValues } from '../peers/minisearch.ts';
import { median, percentile } from '../statistics.ts';
import { Workerd, type WorkerName } from '../workerd.ts';

const ISOLATES_A_RUN = 5;
const ISOLATES_STARTED = 20;
const QUIET_MS = 100;

async function timeFirst(client: Client, keys: string[], path: string): Promise<number> {
  await client.send({ path: '/hold', body: keys });
  // The last isolate's garbage is still being collected on other threads.
  await setTimeout(QUIET_MS);
  const [milliseconds] = await client.time([path]);
  return milliseconds;
}

/** What an isolate's start-up adds to that of the D1 peer, whose script is a few lines. */
async function startUpTime(runs: number): Promise<number> {
  const timeOf = async (name: WorkerName): Promise<number> => {
    await using workerd = await Workerd.start(Array(ISOLATES_STARTED).fill(name));
    return workerd.startedIn / ISOLATES_STARTED;
  };
  return median(await inTurn(Array(runs), async () => (await timeOf('edge25')) - (await timeOf('d1'))));
}

/** Each query meets an isolate that has run no search, and whose KV reads come from memory. */
export const cold: Measure = async function* ({ sites, runs }) {
  const rows: Row[] = [];
  const ratios: Ratio[] = [];
  const startUp = await startUpTime(runs);
  for (const site of sites) {
    const paths = (await site.queries()).slice(0, runs * ISOLATES_A_RUN).map((query) => uncachedPath(query));
    const values = await site.values();
    await using workerd = await Workerd.start(paths.flatMap(() => ['edge25', 'minisearch'] as const));
    await workerd.put([...values, ...miniSearchValues(await site.pages())]);
    const times = await inTurn(paths.entries(), async ([at, path]) => [
      await timeFirst(workerd.clients[2 * at], (await meteredIsolate(values)(path)).keys, path),
      await timeFirst(workerd.clients[2 * at + 1], MINISEARCH_PARTS, path),
    ]);
    const [ours, theirs] = [0, 1].map((side) => times.map((pair) => pair[side]));
    const ratio = median(theirs) / median(ours);
    rows.push({
      site: site.name,
      isolates: paths.length,
      'edge25 median ms': median(ours),
      'edge25 p90 ms': percentile(ours, 0.9),
      'MiniSearch median ms': median(theirs),
      'MiniSearch ÷ ours': ratio,
      'edge25 start-up ms': startUp,
      'MiniSearch ÷ ours with start-up': median(theirs) / (median(ours) + startUp),
    });
    ratios.push({ measure: 'First query in an isolate', subject: site.name, times: ratio });
  }
  yield { title: 'First query in a new isolate, KV wait left out', rows, ratios };
};
