import type { FieldTuning, Tuning } from '../../src/format/settings.ts';
import { UserError } from '../user-error.ts';
import type { Judgment } from './judgment.ts';
import { groupBy } from './metrics.ts';
import { sample, seededRandom } from './random.ts';

export interface FieldValues extends Required<FieldTuning> {
  name: string;
}

const LEAST_GROUPS = 6;
const MAX_PASSES = 3;
/** A smaller gain is a query or two changing places, and does not carry over to others. */
const LEAST_GAIN = 0.001;
/** A score changes only when hits change places, so a gain may lie beyond a few steps that show none. */
const LEVEL_STEPS = 3;

const within = (least: number, most: number, value: number): number =>
  Number(Math.min(most, Math.max(least, value)).toPrecision(3));

/** One step up (1) or down (-1) for each parameter. */
const STEPS: Record<keyof FieldTuning, (value: number, direction: number) => number> = {
  weight: (weight, direction) => (weight ? within(0.01, 20, weight * 1.6 ** direction) : Math.max(0, direction / 10)),
  k1: (k1, direction) => within(0.1, 8, k1 * 1.5 ** direction),
  b: (b, direction) => within(0, 1, Math.round(b * 100 + 20 * direction) / 100),
};

/**
 * Holds out the given queries, or else a third of all. Those with the same answers, such as a term and its
 * misspelling, then stay on one side, or the held-out figure would reward what was already seen.
 */
export function split(judgments: Judgment[], given?: Judgment[]): { training: Judgment[]; heldOut: Judgment[] } {
  if (given) {
    const held = new Set(given.map(({ query }) => query));
    const training = judgments.filter(({ query }) => !held.has(query));
    if (!training.length)
      throw new UserError('Every query is also among the held-out ones, so none is left to tune on.');
    return { training, heldOut: given };
  }
  const answersOf = ({ grades }: Judgment): string => [...grades.keys()].sort().join('\n');
  const groups = [...groupBy(judgments, answersOf).keys()].sort();
  if (groups.length < LEAST_GROUPS) {
    throw new UserError(
      `Tuning needs queries for at least ${LEAST_GROUPS} different answers, so that some can be held out, ` +
        `and there are ${groups.length}. A hundred or more give a result worth having.`,
    );
  }
  const held = new Set(sample(groups, Math.round(groups.length / 3), seededRandom(25)));
  return {
    training: judgments.filter((judgment) => !held.has(answersOf(judgment))),
    heldOut: judgments.filter((judgment) => held.has(answersOf(judgment))),
  };
}

export function toTuning(fields: FieldValues[]): Tuning {
  const { k1, b } = fields.find(({ name }) => name === 'text') ?? fields[0];
  return { k1, b, fields: Object.fromEntries(fields.map(({ name, weight, k1, b }) => [name, { weight, k1, b }])) };
}

/** Coordinate ascent: moves one parameter at a time, up or else down, for as long as the score rises. */
export async function climb(
  start: FieldValues[],
  scoreOf: (fields: FieldValues[]) => Promise<number>,
): Promise<FieldValues[]> {
  const known = new Map<string, number>();
  const score = async (fields: FieldValues[]): Promise<number> => {
    const key = JSON.stringify(fields);
    const value = known.get(key) ?? (await scoreOf(fields));
    known.set(key, value);
    return value;
  };
  const names = start.map(({ name }) => name);
  const knobs: [keyof FieldTuning, string[]][] = [
    ['k1', names],
    ['b', names],
    ...(['weight', 'b', 'k1'] as const).flatMap((key) => names.map((name): (typeof knobs)[0] => [key, [name]])),
  ];

  let best = start;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    for (const [key, moved] of knobs) {
      for (const direction of [1, -1]) {
        for (let next = best, level = 0; level < LEVEL_STEPS; level++) {
          next = next.map((field) =>
            moved.includes(field.name) ? { ...field, [key]: STEPS[key](field[key], direction) } : field,
          );
          const gain = (await score(next)) - (await score(best));
          if (gain < 0) break;
          if (gain >= LEAST_GAIN) [best, level] = [next, -1];
        }
      }
    }
  }
  return best;
}
