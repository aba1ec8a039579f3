import type { Config } from '../../config/config.ts';
import type { SearchDocument } from '../../indexer/document.ts';
import { counted } from '../../terminal.ts';
import { UserError } from '../../user-error.ts';
import type { LeftOut, ProgressListener, SourceReport } from '../report.ts';
import { chooseFiles, type PageFile } from './choose-files.ts';
import { pageDocuments, type ReadPage } from './page-documents.ts';
import { readPages } from './read-pages.ts';
import { checkSitemap } from './sitemap.ts';

function noPages(input: string, leftOut: LeftOut[]): UserError {
  const reasons = [...new Set(leftOut.map(({ reason }) => reason))];
  const advice =
    reasons.length > 0
      ? `Left out: ${reasons.map((reason) => `${leftOut.filter((entry) => entry.reason === reason).length} (${reason})`).join(', ')}.`
      : 'It needs HTML or Markdown files; JSON and CSV files are read only when they are named.';
  return new UserError(`${input} has no pages to index. ${advice}`);
}

async function readInput(
  input: string,
  config: Config,
  report: SourceReport,
  onProgress: ProgressListener,
): Promise<ReadPage[]> {
  const leftOut: LeftOut[] = [];
  const files = await chooseFiles(input, config, leftOut, report.warnings);
  const outcomes = await readPages(files, config.selectors, onProgress);
  const marksBodies = outcomes.some((outcome) => 'marksBody' in outcome && outcome.marksBody);
  const pages: ReadPage[] = [];
  for (const [index, page] of outcomes.entries()) {
    const path = files[index].file;
    if ('leftOut' in page) leftOut.push({ path, reason: page.leftOut });
    else if (marksBodies && !page.marksBody)
      leftOut.push({ path, reason: 'no data-pagefind-body, which other pages have' });
    else pages.push({ ...files[index], page });
  }
  if (pages.length === 0) throw noPages(input, leftOut);
  report.leftOut = report.leftOut.concat(leftOut.sort((a, b) => (a.path < b.path ? -1 : 1)));

  for (const kind of ['content', 'exclude', 'title'] as const) {
    if (config.selectors[kind].length === 0 || outcomes.some(({ matched }) => matched?.includes(kind))) continue;
    report.warnings.push(`"selectors.${kind}" matches nothing in any page of ${input}.`);
  }
  const warned = pages.filter(({ page }) => page.warning);
  if (warned.length > 0) {
    const others = warned.length > 1 ? ` There are faults in ${counted(warned.length - 1, 'other page')} too.` : '';
    report.warnings.push(warned[0].page.warning + others);
  }
  const incomplete = pages.filter(({ page }) => page.incomplete);
  if (incomplete.length > 0) {
    report.warnings.push(
      `${incomplete.length} of ${pages.length} pages, such as ${incomplete[0].file}, use includes or macros that only ` +
        'their generator can expand. The built HTML would give better results.',
    );
  }
  const warning = checkSitemap(
    input,
    pages.map(({ page }) => page.route),
    config.baseUrl,
  );
  if (warning) report.warnings.push(warning);
  return pages;
}

/** Reads folders and single pages as one site. */
export async function readSite(
  inputs: string[],
  config: Config,
  report: SourceReport,
  onProgress: ProgressListener,
): Promise<SearchDocument[]> {
  const byPath = new Map<string, PageFile & ReadPage>();
  for (const input of inputs) {
    for (const page of await readInput(input, config, report, onProgress)) {
      const other = byPath.get(page.path);
      if (other) {
        throw new UserError(
          `${other.file} and ${page.file} would both be the page ${page.path}. Index a folder that holds both, or exclude one.`,
        );
      }
      byPath.set(page.path, page);
    }
  }
  return pageDocuments(
    [...byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1)),
    config,
  );
}
