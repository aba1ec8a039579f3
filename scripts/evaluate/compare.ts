import { type Metric, type Outcome, shares, sum } from './metrics.ts';
import { seededRandom } from './random.ts';

const TRIALS = 5000;
const ROUNDING = 1e-12;

export interface Change {
  set: string;
  query: string;
  gain: number;
  rankBefore: number | null;
  rankAfter: number | null;
}

export interface Comparison {
  gain: number;
  /** How often chance alone gives a difference at least this large. */
  p: number;
  /** The greatest change first. */
  better: Change[];
  worse: Change[];
  same: number;
}

/** A two-sided paired randomisation test, which assumes nothing of the scores' distribution or number. */
function chanceOf(differences: number[]): number {
  const random = seededRandom(1);
  const observed = Math.abs(sum(differences));
  let asLarge = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    let total = 0;
    for (const difference of differences) total += random() < 0.5 ? difference : -difference;
    if (Math.abs(total) >= observed - ROUNDING) asLarge++;
  }
  return (asLarge + 1) / (TRIALS + 1);
}

/** Both lists hold the same queries in the same order. */
export function compare(before: Outcome[], after: Outcome[], metric: Metric): Comparison {
  const changes = after.map(({ set, query, rank, [metric]: score }, at) => ({
    set,
    query,
    gain: score - before[at][metric],
    rankBefore: before[at].rank,
    rankAfter: rank,
  }));
  const differences = shares(after).map((share, at) => share * changes[at].gain);
  const better = changes.filter(({ gain }) => gain > ROUNDING).sort((a, b) => b.gain - a.gain);
  const worse = changes.filter(({ gain }) => gain < -ROUNDING).sort((a, b) => a.gain - b.gain);
  return {
    gain: sum(differences),
    p: chanceOf(differences.filter(Boolean)),
    better,
    worse,
    same: changes.length - better.length - worse.length,
  };
}
