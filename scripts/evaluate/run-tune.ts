import type { Tuning } from '../../src/format/settings.ts';
import { resolveFields } from '../../src/ranking/parameters.ts';
import { openIndexFolder } from '../build/index-folder.ts';
import type { TuneFlags } from '../cli/tune.ts';
import { compare } from './compare.ts';
import { evaluate } from './evaluate.ts';
import type { Judgment } from './judgment.ts';
import { type Outcome, summarize, usualMetric } from './metrics.ts';
import { readJudgments } from './read-judgments.ts';
import { figure, labelOf, SIGNIFICANT, summaryTable, verdict } from './report.ts';
import { climb, split, toTuning } from './tune.ts';
import { warnOfUnknownAnswers } from './unknown-answers.ts';

export async function runTune(folder: string, path: string, flags: TuneFlags): Promise<void> {
  const { depth, ranking = 'default' } = flags;
  const judgments = readJudgments(path, flags.queries);
  const metric = flags.metric ?? usualMetric(judgments);
  const label = labelOf(metric, depth);
  const { training, heldOut } = split(
    judgments,
    flags.heldOut ? readJudgments(flags.heldOut, flags.queries) : undefined,
  );
  const index = await openIndexFolder(folder);
  await warnOfUnknownAnswers(index, [...training, ...heldOut]);
  const { header } = index.manifest;
  const run = (queries: Judgment[], tuning?: Tuning): Promise<Outcome[]> =>
    evaluate(index, queries, { ranking, tuning }, depth);

  console.error(`Tuning on ${training.length} queries, with ${heldOut.length} held out.`);
  const start = resolveFields(header, ranking)
    .filter((_, field) => header.fields[field].documents > 0)
    .map(({ name, weight, k1, b }) => ({ name, weight, k1, b }));
  const scores: number[] = [];
  const best = await climb(start, async (fields) => {
    const score = summarize(await run(training, toTuning(fields)))[metric];
    if (scores.push(score) % 20 === 0)
      console.error(`Tried ${scores.length} settings: ${label} up to ${figure(Math.max(...scores))}.`);
    return score;
  });

  const tuning = toTuning(best);
  const [before, after] = [await run(heldOut), await run(heldOut, tuning)];
  const comparison = compare(before, after, metric);
  const recommended = comparison.gain > 0 && comparison.p <= SIGNIFICANT;
  const result = {
    training: { before: summarize(await run(training)), after: summarize(await run(training, tuning)) },
    heldOut: { before: summarize(before), after: summarize(after), ...comparison },
    config: { ranking: tuning },
  };
  if (flags.json) return console.log(JSON.stringify({ depth, metric, recommended, ...result }, null, 2));

  const table = summaryTable(
    'queries and setting',
    [
      ['training, as built', result.training.before],
      ['training, tuned', result.training.after],
      ['held out, as built', result.heldOut.before],
      ['held out, tuned', result.heldOut.after],
    ],
    depth,
  );
  const advice = recommended
    ? 'To use it, put this in edge25.config.json and build again:'
    : 'The held-out queries show no sure gain, so keep your settings. The best for the training queries was:';
  console.log(
    [table, verdict(comparison, `Held-out ${label}`), advice, JSON.stringify(result.config, null, 2)].join('\n\n'),
  );
}
