import type { Command } from 'commander';
import { type BuildFlags, withBuildFlags } from './build-flags.ts';

export function addBuildCommand(program: Command): void {
  withBuildFlags(program.command('build').description('write the index to a folder, one file for each KV value'))
    .requiredOption('--out <dir>', 'the folder for the index')
    .action(async (inputs: string[], flags: BuildFlags & { out: string }) => {
      const { buildFolder } = await import('../build/build-folder.ts');
      await buildFolder(inputs, flags, flags.out);
    });
}
