import type { Selectors } from '../../config/config.ts';
import { UserError } from '../../user-error.ts';
import { extractPage } from '../html/extract-page.ts';
import { HtmlSource } from '../html/html-source.ts';
import { isSourceListing } from '../html/listings.ts';
import type { Unclosed } from '../html/parse-html.ts';
import { readHtml } from '../html/read-html.ts';
import { folderLanguage } from '../language.ts';
import type { PageOutcome } from '../page.ts';
import { lineAt, readAhead } from '../text-file.ts';
import type { PageFile } from './choose-files.ts';

const NOT_FOUND_PATH = /^(?:(.*)\/)?(?:404|_?not[-_]found)(?:\/index)?\.\w+$/i;
/** What a host serves for a server error, or for any path of a single-page app. */
const FALLBACK_PATH = /^(200|500|50x)\.html$/;
const SEARCH_PATH = /(^|\/)search(\/index)?\.html$/;

/** `matched` has the kinds of configured selector that matched something in the page. */
export type FileOutcome = PageOutcome & { matched?: (keyof Selectors)[] };

async function extract(
  html: HtmlSource,
  { file, path }: PageFile,
  selectors: Selectors,
  onUnclosed?: (unclosed: Unclosed) => void,
): Promise<FileOutcome> {
  if (Object.values(selectors).every((list) => list.length === 0))
    return extractPage(html, path, undefined, onUnclosed);
  const { matchedKinds, selectedAttributes } = await import('../html/select.ts');
  const added = selectedAttributes(html, selectors, file);
  return { ...extractPage(html, path, added, onUnclosed), matched: matchedKinds(added) };
}

async function readPage(source: PageFile, selectors: Selectors, bytes?: Buffer): Promise<FileOutcome> {
  const { file, path, markdown } = source;
  // Deeper down, 404.html is as likely to be a page about that status.
  const notFound = NOT_FOUND_PATH.exec(path.slice(markdown?.folder.length));
  if (notFound && (notFound[1] === undefined || folderLanguage(notFound[1]))) return { leftOut: '404 page' };
  if (markdown) {
    const { readMarkdown } = await import('../markdown/read-markdown.ts');
    return readMarkdown(file, path, markdown, (html) => extract(HtmlSource.of(html), source, selectors));
  }
  const warnings: string[] = [];
  const html = readHtml(file, bytes, (warning) => warnings.push(warning));
  if (isSourceListing(path, html.raw)) return { leftOut: 'source listing' };
  if (html.raw.startsWith('google-site-verification:')) return { leftOut: 'site verification' };
  const page = await extract(html, source, selectors, ({ what, at }) =>
    warnings.push(
      `${file}, line ${lineAt(html.raw, at)}: this ${what} is never closed, so the text after it is lost. Close it.`,
    ),
  );
  if ('leftOut' in page) return page;
  const title = page.sections[1]?.heading ?? page.windowTitle;
  const isShort = page.sections.length < 4 && page.sections.every(({ text }) => text.length < 300);
  if (
    isShort &&
    (notFound ? /not found|^404$/i : /^(404\W+)?page not found$/i).test(title) &&
    !/^404 not found$/i.test(title)
  ) {
    return { leftOut: '404 page' };
  }
  if (FALLBACK_PATH.test(path) && isShort) return { leftOut: 'fallback page' };
  if (SEARCH_PATH.test(path) && isShort && /searchtools\.js|mkdocs-search-results/.test(html.raw))
    return { leftOut: 'search page' };
  if (warnings.length > 0) page.warning = warnings[0];
  return page;
}

export interface Batch {
  files: PageFile[];
  selectors: Selectors;
}

/** A user's error is data here, because its class would not survive the trip from another thread. */
export type BatchResult = (FileOutcome | { error: string })[];

/** The entry point of the worker threads, which the main thread calls too. */
export default async function readBatch({ files, selectors }: Batch): Promise<BatchResult> {
  const results: BatchResult = [];
  const reads = files.map(({ file, markdown }) => (markdown ? undefined : readAhead(file)));
  for (const [index, file] of files.entries()) {
    try {
      results.push(await readPage(file, selectors, await reads[index]));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      results.push({ error: error.message });
    }
  }
  return results;
}
