import { DEFAULT_INDEX, manifestKey } from '../../../src/format/keys.ts';
import { sum } from '../../evaluate/metrics.ts';
import { searchPath, uncachedPath } from '../client.ts';
import { inTurn, type Measure, type Row } from '../measure.ts';
import { meteredIsolate } from '../metered-isolate.ts';
import { latencyOf, median, medianOf } from '../statistics.ts';
import { Workerd } from '../workerd.ts';

const QUERIES = 200;
const GAUGE_EVERY = 4;

/** How building and serving grow with the number of records. Each catalog is built once. */
export const scale: Measure = async function* ({ catalogs }) {
  const builds: Row[] = [];
  const serving: Row[] = [];
  for (const catalog of catalogs) {
    const { seconds, megabytes } = await catalog.build();
    const values = await catalog.values();
    builds.push({
      catalog: catalog.name,
      seconds,
      'peak MB': megabytes,
      keys: values.size,
      'index MB': sum([...values.values()].map(({ length }) => length)) / 1e6,
      'manifest kB': (values.get(manifestKey(DEFAULT_INDEX)) as Uint8Array).length / 1000,
    });

    const queries = (await catalog.queries()).slice(0, QUERIES);
    const cold = await inTurn(queries, (query) => meteredIsolate(values)(searchPath(query)));
    await using workerd = await Workerd.start(['edge25'], { inspect: true });
    // A large index takes minutes to load whole, and these queries read only a part of it.
    const needed = new Set(cold.flatMap(({ keys }) => keys));
    await workerd.put([...values].filter(([key]) => needed.has(key)));
    const [client] = workerd.clients;
    const gauge = await workerd.memoryGauge();
    let peak = 0;
    const times: number[] = [];
    for (let at = 0; at < queries.length; at += GAUGE_EVERY) {
      // Each query goes twice, and the second is the warm one.
      const twice = queries.slice(at, at + GAUGE_EVERY).flatMap((query) => [searchPath(query), uncachedPath(query)]);
      times.push(...(await client.time(twice)).filter((_, call) => call % 2));
      peak = Math.max(peak, await gauge());
    }
    const { p50, p99 } = latencyOf([times]);
    serving.push({
      catalog: catalog.name,
      'cold rounds': medianOf(cold, 'rounds'),
      'cold keys': median(cold.map(({ keys }) => keys.length)),
      'cold kB': medianOf(cold, 'bytes') / 1000,
      'warm p50 ms': p50,
      'warm p99 ms': p99,
      'held MB': await gauge(true),
      'peak MB, with garbage': peak,
    });
  }
  yield { title: 'Scale: building', rows: builds };
  yield { title: 'Scale: serving from one isolate', rows: serving };
};
