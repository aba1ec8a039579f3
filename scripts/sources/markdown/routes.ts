import { posix } from 'node:path';
import { slug as githubSlug } from 'github-slugger';
import type { GeneratorName } from '../../config/config.ts';
import { folderLanguage } from '../language.ts';
import type { FrontMatter } from './front-matter.ts';
import { jekyll } from './jekyll-router.ts';
import { byPath, ended, isIndex, type Router, type Source } from './router.ts';
import type { MarkdownSite, Place } from './site.ts';

/** `01-` in `01-intro`, but not a date or a version. */
const NUMBER_PREFIX = /(?<=^|\/)(?!\d+[-_.]\d)\d+\s*[-_.]+\s*(?=[^-_.\s/])/g;
/** A blog post's date may stand anywhere in its path, and is served first. */
const DATE_IN_PATH = /^(.*)(\d{4})[-/](\d\d?)[-/](\d\d?)[-/]?(.*)/;
const PAGES_FOLDER = /(^|\/)(src\/pages|docusaurus-plugin-content-pages)\//;

const isPartial = ({ folder, name }: Source): boolean => /(^|\/)_/.test(folder + name);

/** Follows whichever generator's front matter the page has. */
const generic: Router = (source) => {
  const { folder, matter, site } = source;
  const permalink = matter.text('permalink') || (matter.text('url').match(/^\/.*/)?.[0] ?? '');
  if (permalink) return `/${permalink}`;
  const name = matter.text('slug') || (isIndex(source) ? '' : matter.text('id'));
  return name ? ended(name[0] === '/' ? name : folder + name, site.ending ?? '') : byPath(source, '');
};

const docusaurus: Router = (source) => {
  const { file, root, name, matter, site } = source;
  if (isPartial(source)) return undefined;
  const slug = matter.text('slug');
  const finish = (route: string): string => ended(route.replace(/^\//, ''), site.ending ?? '');
  if (/(^|\/)blog\/$/.test(root)) {
    const path = (source.folder + name).replace(/\/index$/, '');
    return finish(slug || path.replace(DATE_IN_PATH, '$2/$3/$4/$1$5'));
  }
  // Unlike docs, these keep their numbers and take no `id`.
  if (PAGES_FOLDER.test(file)) return finish(slug || source.folder + (name === 'index' ? '' : name));
  const unnumbered = (path: string): string =>
    matter.isOff('parse_number_prefixes') ? path : path.replace(NUMBER_PREFIX, '');
  const folder = unnumbered(source.folder);
  if (slug) return finish(slug[0] === '/' ? slug : folder + slug);
  if (['index', 'readme', posix.basename(source.folder).toLowerCase()].includes(name.toLowerCase())) return folder;
  return finish(folder + (matter.text('id') || unnumbered(name)));
};

const starlight: Router = (source) => {
  if (source.name.startsWith('_')) return undefined;
  const names = (source.folder + source.name).split('/').map((name) => githubSlug(name));
  const route = (source.matter.text('slug') || names.join('/')).replace(/(^|\/)index$/, '');
  return ended(route, source.site.ending ?? '/');
};

const hugo: Router = ({ folder, name: fileName, besideIndex, matter, site }) => {
  const [, stem, suffix = ''] = /^(.*)\.([\w-]+)$/.exec(fileName) ?? [];
  const language = folderLanguage(suffix);
  const name = language ? stem : fileName;
  // The other files of a leaf bundle are its resources.
  if (besideIndex && folder !== '' && name !== 'index') return undefined;
  if (matter.text('url')) return ended(`/${matter.text('url')}`, '/');
  const path = /^_?index$/.test(name) ? folder.slice(0, -1) : folder + name;
  const slug = name === '_index' ? '' : matter.text('slug');
  const route =
    (language && language !== 'en' ? `${language}/` : '') + (slug ? path.replace(/[^/]*$/, () => slug) : path);
  const plain = route
    .toLowerCase()
    .replace(/\s+/g, '-')
    .replace(/[^\p{L}\p{M}\p{N}/._+~#@-]/gu, '');
  return ended(plain, name === '_index' ? '/' : (site.ending ?? '/'));
};

const ROUTERS: Record<GeneratorName, Router> = {
  generic,
  docusaurus,
  starlight,
  hugo,
  jekyll,
  // A name in brackets is a template for many pages.
  vitepress: (source) =>
    /\[\w+\]/.test(source.folder + source.name) ? undefined : byPath({ ...source, besideIndex: true }, '.html'),
  mkdocs: (source) => (source.besideIndex && source.name === 'README' ? undefined : byPath(source, '/')),
  mdbook: (source) => (source.folder + source.name === 'SUMMARY' ? undefined : byPath(source, '.html')),
};

/** The route that the generator serves a file at, or nothing if it makes no page of it. */
export function routeOf(
  path: string,
  { root, rest }: Place,
  matter: FrontMatter,
  site: MarkdownSite,
): string | undefined {
  const { dir, name } = posix.parse(rest);
  const besideIndex = site.indexed?.has(path.slice(0, path.lastIndexOf('/') + 1)) ?? false;
  const stated = matter.text('permalink') || (site.generator === 'mkdocs' && matter.text('slug') + matter.text('id'));
  const router = site.guessed && stated ? generic : ROUTERS[site.generator];
  const route = router({ file: path, root, folder: dir && `${dir}/`, name, besideIndex, matter, site });
  // However it is written, a route stays within the site.
  return route === undefined ? undefined : posix.normalize(`/${route[0] === '/' ? '' : root}${route}`).slice(1);
}
