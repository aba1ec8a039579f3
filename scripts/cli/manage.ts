import type { Command } from 'commander';
import { indexName, withIndexFlags, withTargetFlags } from './cloudflare-flags.ts';

const load = (): Promise<typeof import('../publish/commands/run-manage.ts')> =>
  import('../publish/commands/run-manage.ts');

/** The commands that act on what is already published. */
export function addManageCommands(program: Command): void {
  withIndexFlags(program.command('rollback'))
    .description('make the previous index live again; a second rollback undoes the first')
    .option('--dry-run', 'verify the previous index, and change nothing')
    .option('--force', 'go on though a private index becomes public')
    .action(async (flags) => (await load()).runRollback(flags));

  withTargetFlags(program.command('list'))
    .description('list the published indexes')
    .action(async (flags) => (await load()).runList(flags));

  withTargetFlags(program.command('remove'))
    .description('remove a published index')
    .argument('<name>', "the index's name", indexName)
    .action(async (name, flags) => (await load()).runRemove(name, flags));

  withTargetFlags(program.command('clean'))
    .description('mark the values that no index needs, and delete those marked on an earlier run')
    .option('--dry-run', 'count them, and change nothing')
    .action(async (flags) => (await load()).runClean(flags));
}
