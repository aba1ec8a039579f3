import type { EvalFlags } from '../cli/eval.ts';
import { UserError } from '../user-error.ts';
import { compare } from './compare.ts';
import { evaluate } from './evaluate.ts';
import { groupBy, METRICS, type Metric, type Outcome, type Summary, summarize, usualMetric } from './metrics.ts';
import { readJudgments } from './read-judgments.ts';
import { changeTable, labelOf, summaryTable, verdict, worstTable } from './report.ts';
import { openSetting, parseAmount, parsePairs } from './setting.ts';
import { warnOfUnknownAnswers } from './unknown-answers.ts';

/** A bare number is a threshold on the metric in use. */
function parseThresholds(lists: string[], inUse: Metric): [Metric, number][] {
  return parsePairs(lists.map((list) => (list.includes('=') ? list : `${inUse}=${list}`))).map(([name, value]) => {
    const metric = METRICS.find((known) => known === name.toLowerCase());
    if (!metric) throw new UserError(`--min takes ${METRICS.join(', ')}, not "${name}".`);
    return [metric, parseAmount(`--min ${name}`, value, 1)];
  });
}

function figuresOf(outcomes: Outcome[]): Summary & { sets: Record<string, Summary>; outcomes: Outcome[] } {
  const sets = [...groupBy(outcomes, ({ set }) => set)].map(([name, set]) => [name, summarize(set)]);
  return { ...summarize(outcomes), sets: Object.fromEntries(sets), outcomes };
}

export async function runEval(folder: string, path: string, flags: EvalFlags): Promise<void> {
  const { depth } = flags;
  const judgments = readJudgments(path, flags.queries);
  const metric = flags.metric ?? usualMetric(judgments);
  const thresholds = parseThresholds(flags.min ?? [], metric);
  const run = async (setting: string[]): Promise<ReturnType<typeof figuresOf>> => {
    const { index, ranker } = await openSetting(folder, setting);
    if (setting !== flags.against) await warnOfUnknownAnswers(index, judgments);
    return figuresOf(await evaluate(index, judgments, ranker, depth));
  };
  const setting = [...(flags.ranking ? [`ranking=${flags.ranking}`] : []), ...(flags.set ?? [])];
  const figures = await run(setting);
  const against = flags.against && (await run(flags.against));
  const comparison = against && compare(against.outcomes, figures.outcomes, metric);
  const worst = figures.outcomes
    .filter((outcome) => outcome[metric] < 1)
    .sort((a, b) => a[metric] - b[metric])
    .slice(0, flags.worst);

  if (flags.json) {
    console.log(JSON.stringify({ depth, metric, ...figures, worst, against, comparison }, null, 2));
  } else if (against && comparison) {
    const sides: [string, Summary][] = [
      [setting.join(',') || 'as built', figures],
      [`against ${flags.against}`, against],
    ];
    const changes = (['better', 'worse'] as const).flatMap((way) => {
      const shown = comparison[way].slice(0, flags.worst);
      return shown.length ? [changeTable(way, shown)] : [];
    });
    const parts = [summaryTable('setting', sides, depth), verdict(comparison, labelOf(metric, depth)), ...changes];
    console.log(parts.join('\n\n'));
  } else {
    const sets: [string, Summary][] = Object.entries(figures.sets);
    if (sets.length > 1) sets.push(['mean', figures]);
    console.log(summaryTable('set', sets, depth) + (worst.length ? `\n\n${worstTable(worst)}` : ''));
  }

  const failures = thresholds
    .filter(([name, least]) => figures[name] < least - Number.EPSILON)
    .map(
      ([name, least]) => `${labelOf(name, depth)} is ${figures[name].toFixed(4)}, under the least allowed, ${least}.`,
    );
  if (failures.length) throw new UserError(failures.join(' '));
}
