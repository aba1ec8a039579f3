import type { Command } from 'commander';
import { repeatable, wholeNumber } from './flag-values.ts';
import { type JudgmentFlags, withJudgmentFlags } from './judgment-flags.ts';

export interface EvalFlags extends JudgmentFlags {
  set?: string[];
  against?: string[];
  worst: number;
  min?: string[];
}

const SETTINGS_HELP = `
A setting is a comma list of NAME=VALUE:
  ranking=bm25                  default, bm25 or tfidf
  k1=0.9,b=0.4                  for every field
  title.weight=2,text.b=0.5     for one field
  config=FILE                   the "ranking" of a configuration file
  index=DIR                     another build`;

export function addEvalCommand(program: Command): void {
  withJudgmentFlags(program.command('eval').description('score an index against queries with known right answers'))
    .option('--set <setting>', 'score this setting, with no rebuild', repeatable)
    .option('--against <setting>', 'compare with this setting, query by query', repeatable)
    .option('--worst <n>', 'how many queries to list', wholeNumber(0, 1_000_000), 10)
    .option('--min <threshold>', 'fail under a figure, such as 0.8 or mrr=0.8,recall=0.95', repeatable)
    .addHelpText('after', SETTINGS_HELP)
    .action(async (dir: string, judgments: string, flags: EvalFlags) => {
      const { runEval } = await import('../evaluate/run-eval.ts');
      await runEval(dir, judgments, flags);
    });
}
