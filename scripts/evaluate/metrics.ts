import { type Found, type Judgment, namesOf } from './judgment.ts';

export const METRIC_LABELS = { ndcg: 'nDCG', mrr: 'MRR', recall: 'recall' } as const;
export type Metric = keyof typeof METRIC_LABELS;
export type Scores = Record<Metric, number>;
export const METRICS = Object.keys(METRIC_LABELS) as Metric[];

/** How one query fared. */
export interface Outcome extends Scores {
  set: string;
  query: string;
  /** The place of the first right answer, from 1. */
  rank: number | null;
  first: string | null;
  wanted: string[];
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: number[]): number => sum(values) / values.length;

/** Gains are linear, as in trec_eval. */
const discountedGain = (gains: number[]): number => sum(gains.map((gain, place) => gain / Math.log2(place + 2)));

export function judge({ set, query, by, grades }: Judgment, hits: Found[], depth: number): Outcome {
  const unfound = new Map(grades);
  const gains = hits.slice(0, depth).map((hit) => {
    const names = namesOf(hit, by);
    const gain = Math.max(...names.map((name) => unfound.get(name) ?? 0));
    for (const name of names) unfound.delete(name);
    return gain;
  });
  const rank = gains.findIndex((gain) => gain > 0) + 1;
  const ideal = [...grades.values()].sort((a, b) => b - a).slice(0, depth);
  return {
    set,
    query,
    ndcg: discountedGain(gains) / discountedGain(ideal),
    mrr: rank && 1 / rank,
    recall: 1 - unfound.size / grades.size,
    rank: rank || null,
    first: hits.length ? namesOf(hits[0], by)[0] : null,
    wanted: [...grades.keys()],
  };
}

export function groupBy<T>(items: T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Each outcome's share of an overall figure, which is the mean of the sets' means. */
export function shares(outcomes: Outcome[]): number[] {
  const sets = groupBy(outcomes, ({ set }) => set);
  return outcomes.map(({ set }) => 1 / sets.size / (sets.get(set) as Outcome[]).length);
}

export interface Summary extends Scores {
  queries: number;
}

export function summarize(outcomes: Outcome[]): Summary {
  const sets = [...groupBy(outcomes, ({ set }) => set).values()];
  const overall = (metric: Metric): number => mean(sets.map((set) => mean(set.map((outcome) => outcome[metric]))));
  return { queries: outcomes.length, ndcg: overall('ndcg'), mrr: overall('mrr'), recall: overall('recall') };
}

/** Graded collections are reported by nDCG. With a list of right pages, what counts is how soon one comes. */
export const usualMetric = (judgments: Judgment[]): Metric => (judgments[0].by === 'id' ? 'ndcg' : 'mrr');
