import { join } from 'node:path';
import { parseConfig } from '../../scripts/config/parse-config.ts';
import { readSources } from '../../scripts/sources/read-sources.ts';
import { tempFolder } from '../support/folders.ts';

/** Writes the files, and reads the named ones among them, or else their folder. */
export async function readInput(files: Record<string, string | Uint8Array>, config = {}, names = ['']) {
  const folder = tempFolder(files);
  const sources = readSources(
    names.map((name) => join(folder, name)),
    parseConfig(config),
  );
  const documents = [];
  for await (const document of sources.documents) documents.push(document);
  const leftOut = sources.report.leftOut.map(({ path, reason }) => [path.slice(folder.length + 1), reason]);
  return { documents, warnings: sources.report.warnings, leftOut: Object.fromEntries(leftOut) };
}
