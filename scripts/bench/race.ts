import type { Judgment } from '../evaluate/judgment.ts';
import { judge, summarize } from '../evaluate/metrics.ts';
import type { Site } from './corpus.ts';
import { alternate, inTurn, type Table, warmUp } from './measure.ts';
import { latencyOf } from './statistics.ts';

const WARM_UP_QUERIES = 200;

export interface Contender {
  name: string;
  /** The ids of the best ten pages. */
  find(query: string): Promise<string[]> | string[];
  /** The milliseconds that each query takes. */
  time(queries: string[]): Promise<number[]>;
}

/** The MRR shows that a quick contender is doing the job. */
async function qualityOf({ find }: Contender, judgments: Judgment[]): Promise<number> {
  const hitsFor = async (query: string): Promise<{ id: string; url: string }[]> =>
    (await find(query)).map((id) => ({ id, url: '' }));
  return summarize(await inTurn(judgments, async (judgment) => judge(judgment, await hitsFor(judgment.query), 10))).mrr;
}

/** Times the same queries on edge25, which comes first, and on its peers. */
export async function race(measure: string, site: Site, contenders: Contender[], runs: number): Promise<Table> {
  const judgments = await site.judgments();
  const queries = judgments.map(({ query }) => query);
  const quality = await inTurn(contenders, (contender) => qualityOf(contender, judgments));
  await inTurn(contenders, ({ time }) => warmUp(() => time(queries.slice(0, WARM_UP_QUERIES))));
  const latencies = (await alternate(runs, contenders, ({ time }) => time(queries))).map(latencyOf);
  const [ours, ...peers] = latencies;
  return {
    title: `${measure}: ${site.name}, ${queries.length} queries`,
    rows: latencies.map(({ mean, p50, p99 }, at) => ({
      engine: contenders[at].name,
      'mean ms': mean,
      'p50 ms': p50,
      'p99 ms': p99,
      'mean ÷ ours': mean / ours.mean,
      'p99 ÷ ours': p99 / ours.p99,
      'MRR@10': quality[at],
    })),
    ratios: (['mean', 'p99'] as const).map((figure) => ({
      measure: `${measure}, ${figure}`,
      subject: site.name,
      times: Math.min(...peers.map((peer) => peer[figure])) / ours[figure],
    })),
  };
}
