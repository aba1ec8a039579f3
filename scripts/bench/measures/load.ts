import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { MANIFEST_PREFIX } from '../../../src/format/keys.ts';
import { sample, seededRandom } from '../../evaluate/random.ts';
import { searchPath } from '../client.ts';
import { EDGE25, runCommand } from '../command.ts';
import { readValues, type Site } from '../corpus.ts';
import type { Measure, Row } from '../measure.ts';
import { zipf } from '../records.ts';
import { percentile } from '../statistics.ts';
import { Workerd } from '../workerd.ts';

const CONNECTIONS = 64;
const PERIODS = 6;
const ADDED = { id: 'added', url: '/added', title: 'Zyzzyvas' };

const keystrokes = (query: string): string[] => Array.from(query, (_, at) => query.slice(0, at + 1));

/** The site's index with one page more. */
async function nextEdition(site: Site): Promise<Map<string, Uint8Array>> {
  const [record, out] = ['added.jsonl', 'next-index'].map((name) => join(site.folder, name));
  writeFileSync(record, JSON.stringify(ADDED));
  await runCommand([...EDGE25, 'build', site.source, record, '--out', out]);
  return readValues(out);
}

/** Loopback connections that each send a query as soon as the last is answered, with a publish half-way. */
export const load: Measure = async function* ({ sites: [site], seconds }) {
  const [values, next] = [await site.values(), await nextEdition(site)];
  const random = seededRandom(5);
  const queries = sample([...new Set((await site.queries()).flatMap(keystrokes))], Infinity, random);
  const changed = [...next].filter(([key]) => key.startsWith(MANIFEST_PREFIX) || !values.has(key));
  await using workerd = await Workerd.start(['edge25'], { inspect: true });
  await workerd.put(values);
  const [client] = workerd.clients;
  const gauge = await workerd.memoryGauge();

  const length = (seconds * 1000) / PERIODS;
  const periods = Array.from({ length: PERIODS }, () => ({ times: [] as number[], hits: 0, errors: 0 }));
  const began = performance.now();

  const connect = async (): Promise<void> => {
    for (let start = performance.now(); start < began + PERIODS * length; start = performance.now()) {
      const period = periods[Math.floor((start - began) / length)];
      try {
        const { headers } = await client.send(searchPath(queries[zipf(queries.length, random)]));
        if (/cache;desc=(memory|edge)/.test(`${headers['server-timing']}`)) period.hits++;
      } catch (error) {
        if (period.errors++ === 0) console.error(error);
      }
      period.times.push(performance.now() - start);
    }
  };
  const observe = async (at: number): Promise<Row> => {
    await setTimeout((at + 1) * length);
    const isNew = (await client.send(searchPath(ADDED.title))).body.includes(ADDED.url);
    return { 'isolate MB': await gauge(), index: isNew ? 'new' : 'old' };
  };
  const [observed] = await Promise.all([
    Promise.all(periods.map((_, at) => observe(at))),
    setTimeout(seconds * 500).then(() => workerd.put(changed)),
    ...Array.from({ length: CONNECTIONS }, connect),
  ]);

  const rows = periods.map(({ times, hits, errors }, at) => ({
    'until second': ((at + 1) * length) / 1000,
    'requests a second': (times.length * 1000) / length,
    'p50 ms': percentile(times, 0.5),
    'p99 ms': percentile(times, 0.99),
    'cache hits %': times.length ? (100 * hits) / times.length : null,
    errors,
    ...observed[at],
  }));
  yield {
    title: `Load: ${site.name}, ${CONNECTIONS} connections, ${queries.length} different queries, a publish at second ${seconds / 2}`,
    rows,
  };
};
