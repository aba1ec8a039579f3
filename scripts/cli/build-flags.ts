import type { Command } from 'commander';

/** The flags of every command that builds an index. */
export interface BuildFlags {
  config?: string;
  baseUrl?: string;
  trailingSlash?: boolean;
  listSkipped?: boolean;
}

/** Adds the INPUT arguments and the `BuildFlags`. */
export function withBuildFlags(command: Command): Command {
  return command
    .argument('<input...>', 'a built site, a folder of Markdown, or a JSON, JSON Lines or CSV file')
    .option('--config <file>', 'the configuration file')
    .option('--base-url <url-or-path>', 'where the site is served, such as https://example.com/docs/ or /docs/')
    .option('--no-trailing-slash', "end a folder's URL without a slash")
    .option('--list-skipped', 'list each file that was left out, and why');
}
