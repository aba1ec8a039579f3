import type { Command } from 'commander';
import { type BuildFlags, withBuildFlags } from './build-flags.ts';
import { wholeNumber } from './flag-values.ts';

export interface DevFlags extends BuildFlags {
  port: number;
}

export function addDevCommand(program: Command): void {
  withBuildFlags(program.command('dev').description('serve search on this machine, and rebuild on change'))
    .option('--port <number>', 'the port on 127.0.0.1, or 0 for any free one', wholeNumber(0, 65535), 8787)
    .action(async (inputs: string[], flags: DevFlags) => {
      const { serve } = await import('../dev/serve.ts');
      await serve(inputs, flags);
    });
}
