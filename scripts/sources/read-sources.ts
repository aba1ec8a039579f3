import { statSync } from 'node:fs';
import { extname } from 'node:path';
import type { Config } from '../config/config.ts';
import type { SearchDocument } from '../indexer/document.ts';
import { UserError } from '../user-error.ts';
import type { ProgressListener, SourceReport } from './report.ts';
import { unreadable } from './text-file.ts';

export type { LeftOut, ProgressListener, SourceReport } from './report.ts';

export interface Sources {
  /** Can be read once. Throws a `UserError` at a malformed file, or at an input with no pages. */
  documents: AsyncIterable<SearchDocument>;
  report: SourceReport;
}

const CATALOG = /^\.(json|jsonl|ndjson|csv|tsv)$/i;
const PROGRESS_STEP = 1000;

export function isCatalog(input: string): boolean {
  try {
    return !statSync(input).isDirectory() && CATALOG.test(extname(input));
  } catch (error) {
    throw unreadable(input, error);
  }
}

async function* readAll(
  inputs: string[],
  config: Config,
  report: SourceReport,
  onProgress: ProgressListener,
): AsyncGenerator<SearchDocument> {
  if (inputs.length === 0) throw new UserError('Name a folder or a file to index.');
  const catalogs = inputs.filter(isCatalog);
  const sites = inputs.filter((input) => !catalogs.includes(input));
  const ids = new Map<string, number>();
  if (sites.length > 0) {
    const { readSite } = await import('./site/read-site.ts');
    // Taking each page off the list frees its text once it is indexed.
    const pages = (await readSite(sites, config, report, onProgress)).reverse();
    for (let document = pages.pop(); document; document = pages.pop()) {
      ids.set(document.id, 0);
      yield document;
    }
  }
  for (const file of catalogs) {
    const { readCatalog } = await import('./catalog/read-catalog.ts');
    let count = 0;
    for (const document of await readCatalog(file, config, ids, report.warnings)) {
      if (++count % PROGRESS_STEP === 0) onProgress(ids.size);
      yield document;
    }
    if (count === 0) throw new UserError(`${file} has no records.`);
  }
}

/** Reads folders, pages and catalogs. The pages come first, and then the records in the order of their files. */
export function readSources(inputs: string[], config: Config, onProgress: ProgressListener = () => {}): Sources {
  const report: SourceReport = { leftOut: [], warnings: [] };
  return { documents: readAll(inputs, config, report, onProgress), report };
}
