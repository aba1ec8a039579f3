import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Config } from '../../config/config.ts';
import { UserError } from '../../user-error.ts';
import { readHtml } from '../html/read-html.ts';
import { detectGenerator, type MarkdownSite } from '../markdown/detect-generator.ts';
import type { LeftOut } from '../report.ts';
import { HTML_FILE, listFiles, MARKDOWN_FILE } from './list-files.ts';

export interface PageFile {
  /** How to open it. */
  file: string;
  /** Its path from the input folder, which is also its id. */
  path: string;
  /** Absent for HTML. */
  markdown?: MarkdownSite;
}

/** Where a source tree keeps its templates, assets and output. */
const NOT_PAGES =
  /(^|\/)(_\w+|layouts?|templates?|themes?|overrides|partials|public|static|assets|dist|build|site|book)\//;

function isBuiltSite(root: string, html: string[], markdown: string[]): boolean {
  if (html.length === 0 || markdown.length === 0) return html.length > 0;
  // Jekyll's home page is a template, and Docsify's only loads the Markdown.
  if (html.includes('index.html')) return !/^---|\$docsify/.test(readHtml(join(root, 'index.html')).raw);
  return html.filter((path) => !NOT_PAGES.test(path)).length >= markdown.length;
}

/** A glob that names a folder takes in all that is under it. */
async function globMatcher(globs: string[]): Promise<(path: string) => boolean> {
  if (globs.length === 0) return () => false;
  const { default: picomatch } = await import('picomatch');
  const matcher = (patterns: string[]): ((path: string) => boolean) => {
    const plain = patterns.map((glob) => glob.replace(/^!?(\.?\/)?|\/$/g, '') || '**');
    return picomatch(
      plain.flatMap((glob) => [glob, `${glob}/**`, ...(/^\*[^/]+$/.test(glob) ? [`**/${glob}`] : [])]),
      { dot: true },
    );
  };
  const wanted = globs.filter((glob) => !glob.startsWith('!'));
  const matches = matcher(wanted.length > 0 ? wanted : ['**']);
  const excepts = matcher(globs.filter((glob) => glob.startsWith('!')));
  return (path) => matches(path) && !excepts(path);
}

/** The files to read as pages from one input. */
export async function chooseFiles(
  input: string,
  config: Config,
  leftOut: LeftOut[],
  warnings: string[],
): Promise<PageFile[]> {
  if (!statSync(input).isDirectory()) {
    const path = basename(input);
    if (HTML_FILE.test(path)) return [{ file: input, path }];
    if (MARKDOWN_FILE.test(path))
      return [{ file: input, path, markdown: { generator: config.generator ?? 'generic', folder: '' } }];
    throw new UserError(
      `${input} is not a folder, nor a file that ends in .html, .md, .mdx, .json, .jsonl, .csv or .tsv.`,
    );
  }
  const [included, excluded] = await Promise.all([globMatcher(config.include), globMatcher(config.exclude)]);
  const keep = (paths: string[], reasonOf: (path: string) => string | false): string[] =>
    paths.filter((path) => {
      const reason = reasonOf(path);
      if (reason) leftOut.push({ path: join(input, path), reason });
      return !reason;
    });

  const listed = listFiles(input, leftOut);
  // A misspelt glob would publish the very pages that it was meant to hold back.
  for (const glob of config.exclude.filter((glob) => !glob.startsWith('!'))) {
    if (!listed.some(await globMatcher([glob])))
      warnings.push(`"exclude" has "${glob}", which matches no page of ${input}.`);
  }
  const paths = keep(listed, (path) =>
    excluded(path) ? 'matches "exclude"' : config.include.length > 0 && !included(path) && 'does not match "include"',
  );
  const html = paths.filter((path) => HTML_FILE.test(path));
  const sources = paths.filter((path) => !HTML_FILE.test(path));
  const built = isBuiltSite(input, html, sources);
  const markdown = built ? undefined : detectGenerator(input, sources, config);
  const other = built ? 'Markdown in a built site' : 'HTML in a Markdown tree';
  return keep(paths, (path) => HTML_FILE.test(path) !== built && other).map((path) => ({
    file: join(input, path),
    path,
    markdown,
  }));
}
