import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { withScratchFolder } from '../../scratch-folder.ts';
import { UserError } from '../../user-error.ts';

// Workers Builds sets the first two to the site's own Worker, which wrangler would then overwrite with ours.
const NOT_INHERITED = ['WRANGLER_CI_OVERRIDE_NAME', 'WRANGLER_CI_MATCH_TAG', 'CLOUDFLARE_ENV', 'WRANGLER_LOG'];

export interface WranglerRun {
  args: string[];
  config: object;
  /** The Worker's code. It is given a folder without the rest of dist/, since wrangler uploads what lies beside it. */
  script?: string;
  secrets?: Record<string, string>;
  /** Keeps wrangler's output from the user, and gives it to the caller. */
  quiet?: boolean;
}

export interface WranglerOutput {
  stdout: string;
  /** What wrangler reports for other programs to read. */
  records: { type: string; targets?: string[] }[];
}

async function runIn(scratch: string, { args, config, script, secrets, quiet }: WranglerRun): Promise<WranglerOutput> {
  const home = dirname(createRequire(import.meta.url).resolve('wrangler/package.json'));
  const save = async (name: string, contents: string): Promise<string> => {
    await writeFile(join(scratch, name), contents, { mode: 0o600 });
    return join(scratch, name);
  };
  const main = script && (await save('worker.js', script));
  const flags = ['--config', await save('wrangler.json', JSON.stringify({ ...config, main }))];
  if (secrets) flags.push('--secrets-file', await save('secrets.json', JSON.stringify(secrets)));
  const recordFile = await save('output.jsonl', '');
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_INHERITED.includes(name))),
    WRANGLER_HIDE_BANNER: 'true',
    WRANGLER_OUTPUT_FILE_PATH: recordFile,
    // wrangler copies all that it prints, a token included, into its log.
    ...(quiet && { WRANGLER_LOG_PATH: scratch }),
  };
  const child = spawn(process.execPath, [join(home, 'bin/wrangler.js'), ...args, ...flags], {
    env,
    stdio: quiet ? ['ignore', 'pipe', 'pipe'] : ['inherit', 2, 2],
  });
  const [[code], stdout, stderr] = await Promise.all([
    once(child, 'close'),
    child.stdout ? text(child.stdout) : '',
    child.stderr ? text(child.stderr) : 'Its own message is above.',
  ]);
  if (code !== 0) throw new UserError(`"wrangler ${args.join(' ')}" failed. ${stderr.trim()}`);
  const lines = (await readFile(recordFile, 'utf8')).split('\n').filter(Boolean);
  return { stdout, records: lines.map((line) => JSON.parse(line)) };
}

/** Runs the wrangler that edge25 depends on, with `config` in place of any configuration file of the user's. */
export const runWrangler = (run: WranglerRun): Promise<WranglerOutput> =>
  withScratchFolder((scratch) => runIn(scratch, run));
