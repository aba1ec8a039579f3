import { type Command, InvalidArgumentError } from 'commander';
import { type BuildFlags, withBuildFlags } from './build-flags.ts';

export interface DevFlags extends BuildFlags {
  port: number;
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError('A port is a number from 0 to 65535.');
  return Number(text);
}

export function addDevCommand(program: Command): void {
  withBuildFlags(program.command('dev').description('serve search on this machine, and rebuild on change'))
    .option('--port <number>', 'the port on 127.0.0.1, or 0 for any free one', parsePort, 8787)
    .action(async (inputs: string[], flags: DevFlags) => {
      const { serve } = await import('../dev/serve.ts');
      await serve(inputs, flags);
    });
}
