import type { Catalog, Site } from './corpus.ts';

export interface Bench {
  /** A folder that is removed afterwards. */
  scratch: string;
  runs: number;
  /** The most queries to take from each site. */
  queries: number;
  /** The length of the load test. */
  seconds: number;
  sites: Site[];
  /** Generated records, the fewest first. */
  catalogs: Catalog[];
}

export type Cell = string | number | null;

/** The headings of a table's columns, and a row's cell for each. */
export type Row = Record<string, Cell>;

/** A bar of the chart: how many times better edge25 did than what it is measured beside. */
export interface Ratio {
  measure: string;
  subject: string;
  times: number;
}

export interface Table {
  title: string;
  rows: Row[];
  ratios?: Ratio[];
}

export type Measure = (bench: Bench) => AsyncIterable<Table>;

/** Measures must not overlap, so nothing here is mapped with `Promise.all`. */
export async function inTurn<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Promise<Result> | Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}

const WARM_UP_MS = 3000;

/** Repeats a pass for a few seconds, and at least once: V8 needs thousands of calls to finish compiling. */
export async function warmUp(pass: () => Promise<unknown>): Promise<void> {
  const until = performance.now() + WARM_UP_MS;
  do await pass();
  while (performance.now() < until);
}

const ENOUGH_MS = 45_000;

/** Takes `runs` timings, but starts no more after 45 s, as noise matters less to a long one. */
export async function repeat<Result>(runs: number, work: () => Promise<Result>): Promise<Result[]> {
  const until = performance.now() + ENOUGH_MS;
  const results: Result[] = [];
  do results.push(await work());
  while (results.length < runs && performance.now() < until);
  return results;
}

/** Each run gives every contender a turn, so that a slow spell of the machine falls on all. Gives each one's results. */
export async function alternate<Contender, Result>(
  runs: number,
  contenders: Contender[],
  work: (contender: Contender) => Promise<Result>,
): Promise<Result[][]> {
  const results = await repeat(runs, () => inTurn(contenders, work));
  return contenders.map((_, at) => results.map((run) => run[at]));
}
