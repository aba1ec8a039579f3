import { type Command, InvalidArgumentError } from 'commander';
import { type BuildFlags, withBuildFlags } from './build-flags.ts';
import { type PublishFlags, withPublishFlags } from './cloudflare-flags.ts';

export interface DeployFlags extends BuildFlags, PublishFlags {
  rateLimit?: number;
}

function requestCount(value: string): number {
  if (!/^\d{1,9}$/.test(value))
    throw new InvalidArgumentError('Give a whole number of requests a minute, or 0 for no limit.');
  return Number(value);
}

export function addDeployCommand(program: Command): void {
  withPublishFlags(withBuildFlags(program.command('deploy')))
    .description('build, set up the Worker and its namespace, publish, and print the tag to paste')
    .option(
      '--rate-limit <requests>',
      'requests a minute from one address; 0 lifts the limit (default: as it is)',
      requestCount,
    )
    .action(async (inputs: string[], flags: DeployFlags) => {
      const { runDeploy } = await import('../publish/commands/run-deploy.ts');
      await runDeploy(inputs, flags);
    });
}
