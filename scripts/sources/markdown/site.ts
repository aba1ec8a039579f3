import { posix } from 'node:path';
import type { GeneratorName } from '../../config/config.ts';

/** What decides the URLs of a Markdown tree. It is plain data, because it is sent to other threads. */
export interface MarkdownSite {
  generator: GeneratorName;
  /** Whether only its pages point to that generator. */
  guessed?: boolean;
  /** The folder within the input that holds the pages, with a final slash, or nothing for the input itself. */
  folder: string;
  /** The folders that have an `index.md`, each with a final slash. */
  indexed?: Set<string>;
  /** The path that the generator's configuration serves the site under. */
  base?: string;
  /** What ends a page's URL, where a configuration chooses it. */
  ending?: '' | '/' | '.html';
  /** Pairs of the start of a path and what it is served as. The first that fits applies. */
  rewrites?: [string, string][];
  /** Jekyll's pattern for the URLs of posts. */
  permalink?: string;
  /** The collections that Jekyll serves, each with its own pattern, which may be empty. */
  collections?: Map<string, string>;
  /** The starts of the paths that the generator's configuration leaves out. */
  excluded?: string[];
}

/** In a Docusaurus project, any other folder is taken to be a further set of docs. */
const NOT_DOCS = /^(src|static|build|i18n|versioned_docs)\/|^[^/]*$/;

export interface Place {
  /** Where the pages of its kind are served, such as `docs/`. It ends in a slash, if not empty. */
  root: string;
  /** The file's path from there. */
  rest: string;
}

/** Where a file stands in the served site, or nothing if the generator does not look at it. */
export function placeOf(path: string, site: MarkdownSite): Place | undefined {
  const inside = posix.relative(`/${site.folder}`, `/${path}`);
  if (site.excluded?.some((start) => inside.startsWith(start))) return undefined;
  const rewrite = site.rewrites?.find(([from]) => inside.startsWith(from));
  const [from, to] = rewrite ?? ['', ''];
  if (inside.startsWith('../', from.length)) return undefined;
  if (!rewrite && site.rewrites && site.generator === 'docusaurus' && NOT_DOCS.test(inside)) return undefined;
  const root = to.slice(0, to.lastIndexOf('/') + 1);
  return { root, rest: to.slice(root.length) + inside.slice(from.length) };
}
