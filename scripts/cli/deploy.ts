import type { Command } from 'commander';
import { type BuildFlags, withBuildFlags } from './build-flags.ts';
import { type PublishFlags, withPublishFlags } from './cloudflare-flags.ts';
import { wholeNumber } from './flag-values.ts';

export interface DeployFlags extends BuildFlags, PublishFlags {
  rateLimit?: number;
}

export function addDeployCommand(program: Command): void {
  withPublishFlags(withBuildFlags(program.command('deploy')))
    .description('build, set up the Worker and its namespace, publish, and print the tag to paste')
    .option(
      '--rate-limit <requests>',
      'requests a minute from one address; 0 lifts the limit (default: as it is)',
      wholeNumber(0, 1_000_000),
    )
    .action(async (inputs: string[], flags: DeployFlags) => {
      const { runDeploy } = await import('../publish/commands/run-deploy.ts');
      await runDeploy(inputs, flags);
    });
}
