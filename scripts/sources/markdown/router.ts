import type { FrontMatter } from './front-matter.ts';
import type { MarkdownSite } from './site.ts';

export interface Source {
  /** Its path from the input folder. */
  file: string;
  /** Where the pages of its kind are served, such as `docs/`, and its folder from there. Both end in a slash, if not empty. */
  root: string;
  folder: string;
  /** Without its extension. */
  name: string;
  /** Whether its folder has an `index.md`. */
  besideIndex: boolean;
  matter: FrontMatter;
  site: MarkdownSite;
}

/** Gives a route from `root`, or from the site's root if it starts with a slash, or nothing for a file that is no page. */
export type Router = (source: Source) => string | undefined;

export const isIndex = ({ name, besideIndex }: Source): boolean =>
  name === 'index' || (/^readme$/i.test(name) && !besideIndex);
export const ended = (route: string, ending: string): string =>
  /(^|\/)$|\.html$/.test(route) ? route : route + ending;
export const byPath = (source: Source, ending: string): string =>
  source.folder + (isIndex(source) ? '' : source.name + (source.site.ending ?? ending));
