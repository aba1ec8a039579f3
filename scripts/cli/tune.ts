import type { Command } from 'commander';
import { type JudgmentFlags, withJudgmentFlags } from './judgment-flags.ts';

export interface TuneFlags extends JudgmentFlags {
  heldOut?: string;
}

export function addTuneCommand(program: Command): void {
  withJudgmentFlags(program.command('tune').description('search for better k1, b and field weights, with no rebuild'))
    .option('--held-out <judgments>', 'report on these queries (default: a third of all, kept out of the search)')
    .action(async (dir: string, judgments: string, flags: TuneFlags) => {
      const { runTune } = await import('../evaluate/run-tune.ts');
      await runTune(dir, judgments, flags);
    });
}
