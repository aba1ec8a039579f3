import { mean } from '../evaluate/metrics.ts';

/** The least value that `share` of all are at or below. */
export const percentile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)];

/** Of two middle values it takes the greater, so that a median of counts is a count and never flatters. */
export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

export const medianOf = <Key extends string>(items: Record<Key, number>[], key: Key): number =>
  median(items.map((item) => item[key]));

export interface Latency {
  mean: number;
  p50: number;
  p99: number;
}

/** Each figure is worked out for each run, pauses and all, and the median run's is given. */
export function latencyOf(runs: number[][]): Latency {
  return {
    mean: median(runs.map(mean)),
    p50: median(runs.map(median)),
    p99: median(runs.map((times) => percentile(times, 0.99))),
  };
}

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  const result = work();
  // Waiting on a plain value would charge a synchronous library for a turn of the microtask queue.
  if (result instanceof Promise) await result;
  return performance.now() - start;
}
