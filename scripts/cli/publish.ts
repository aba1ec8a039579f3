import type { Command } from 'commander';
import { type PublishFlags, withPublishFlags } from './cloudflare-flags.ts';

export function addPublishCommand(program: Command): void {
  withPublishFlags(program.command('publish'))
    .description('make a built index live in KV, uploading only what is missing')
    .argument('<dir>', 'the output of "edge25 build"')
    .action(async (folder: string, flags: PublishFlags) => {
      const { runPublish } = await import('../publish/commands/run-publish.ts');
      await runPublish(folder, flags);
    });
}
