import { statSync } from 'node:fs';
import type { BuildFlags } from '../cli/build-flags.ts';
import { UserError } from '../user-error.ts';
import { indexInputs } from './build-site.ts';
import { FolderWriter } from './folder-writer.ts';
import { withProgress } from './progress.ts';
import { formatSummary } from './summary.ts';

/** `edge25 build`. The summary is its result, so that goes to stdout. */
export async function buildFolder(inputs: string[], flags: BuildFlags, out: string): Promise<void> {
  if (out === '' || statSync(out, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new UserError(`--out must name a folder, and "${out}" is not one.`);
  }
  const { result, removeStale } = await withProgress((show) =>
    FolderWriter.write(out, (sink) => indexInputs(inputs, flags, sink, show)),
  );
  await removeStale();
  console.log(formatSummary(result, flags));
}
