import type { Command } from 'commander';
import { type IndexFlags, withIndexFlags } from './cloudflare-flags.ts';

export function addCheckCommand(program: Command): void {
  withIndexFlags(program.command('check'))
    .description('verify every value of a built or published index')
    .argument('[dir]', 'the output of "edge25 build" (default: the published index)')
    .action(async (folder: string | undefined, flags: IndexFlags) => {
      const { checkFolder, checkPublished } = await import('../publish/commands/run-check.ts');
      await (folder === undefined ? checkPublished(flags) : checkFolder(folder));
    });
}
