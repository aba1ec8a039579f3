import { join } from 'node:path';
import { DEFAULT_INDEX, manifestKey } from '../../src/format/keys.ts';
import { runCli } from '../support/cli.ts';
import { readFiles, tempFolder } from '../support/folders.ts';

/** The KV values that the built CLI makes of these files. */
export async function indexOfFiles(files: Record<string, string>, input = '.') {
  const out = join(tempFolder(), 'index');
  const { code, stderr } = await runCli(['build', input, '--out', out], { cwd: tempFolder(files) });
  if (code !== 0) throw new Error(stderr);
  return readFiles(out);
}

/** The same index under a name. */
export const named = (name: string, values: Map<string, Uint8Array>) =>
  [...values].map(([key, value]): [string, Uint8Array] => [
    key === manifestKey(DEFAULT_INDEX) ? manifestKey(name) : key,
    value,
  ]);
