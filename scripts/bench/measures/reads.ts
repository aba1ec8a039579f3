import { mean } from '../../evaluate/metrics.ts';
import { searchPath } from '../client.ts';
import { inTurn, type Measure, type Row } from '../measure.ts';
import { meteredIsolate, type Reads } from '../metered-isolate.ts';
import { median, percentile } from '../statistics.ts';

const DOLLARS_A_MILLION_READS = 0.5;
const FREE_READS_A_DAY = 100_000;

function figuresOf(reads: Reads[]): Row {
  const rounds = reads.map((read) => read.rounds);
  const keys = reads.map((read) => read.keys.length);
  return {
    'median rounds': median(rounds),
    'p90 rounds': percentile(rounds, 0.9),
    'most rounds': Math.max(...rounds),
    'median keys': median(keys),
    'median kB': median(reads.map((read) => read.bytes)) / 1000,
  };
}

function costOf(reads: Reads[]): Row {
  const keys = mean(reads.map((read) => read.keys.length));
  return {
    'millions of reads': keys,
    dollars: keys * DOLLARS_A_MILLION_READS,
    'queries a day within the free reads': keys ? Math.floor(FREE_READS_A_DAY / keys) : null,
  };
}

/** A later query is the second of its isolate, which has the least to gain from what was read before. */
export const reads: Measure = async function* ({ sites }) {
  const rows: Row[] = [];
  const costs: Row[] = [];
  for (const site of sites) {
    const values = await site.values();
    const judgments = await site.judgments();
    const visits = await inTurn(judgments.entries(), ([at, { query }]) => {
      const next = judgments[(at + 1) % judgments.length].query;
      const paths = [query, next, next].map((text) => searchPath(text));
      return inTurn(paths, meteredIsolate(values));
    });
    const first = (wanted: string): Reads[] =>
      visits.flatMap(([read], at) => (judgments[at].set === wanted ? [read] : []));
    const kinds = ['new isolate', 'later query', 'repeated query'].map(
      (kind, turn) => [kind, visits.map((visit) => visit[turn])] as const,
    );
    const sets = ['terms', 'prefixes', 'typos'].map((set) => [`new isolate, ${set}`, first(set)] as const);
    for (const [query, counted] of [...kinds, ...sets]) {
      if (counted.length) rows.push({ site: site.name, query, ...figuresOf(counted) });
    }
    for (const [query, counted] of kinds) costs.push({ site: site.name, query, ...costOf(counted) });
  }
  yield { title: 'KV reads, six at a time', rows };
  yield { title: 'KV cost of a million queries', rows: costs };
};
