import { posix } from 'node:path';
import { slug as githubSlug } from 'github-slugger';
import type { GeneratorName } from '../../config/config.ts';
import { folderLanguage } from '../language.ts';
import type { FrontMatter } from './front-matter.ts';
import type { MarkdownSite } from './site.ts';

interface Source {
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
type Router = (source: Source) => string | undefined;

const DATED = /^(\d{4})[-/](\d\d?)[-/](\d\d?)[-/](.+)/;
/** `01-` in `01-intro`, but not a date or a version. */
const NUMBER_PREFIX = /(?<=^|\/)(?!\d+[-_.]\d)\d+\s*[-_.]+\s*(?=[^-_.\s/])/g;
const JEKYLL_STYLES = new Map([
  ['date', '/:categories/:year/:month/:day/:title.html'],
  ['pretty', '/:categories/:year/:month/:day/:title/'],
  ['none', '/:categories/:title.html'],
]);

const isPartial = ({ folder, name }: Source): boolean => /(^|\/)_/.test(folder + name);
const isIndex = ({ name, besideIndex }: Source): boolean =>
  name === 'index' || (/^readme$/i.test(name) && !besideIndex);
const ended = (route: string, ending: string): string => (/(^|\/)$|\.html$/.test(route) ? route : route + ending);
const byPath = (source: Source, ending: string): string =>
  source.folder + (isIndex(source) ? '' : source.name + (source.site.ending ?? ending));

/** Follows whichever generator's front matter the page has. */
const generic: Router = (source) => {
  const { folder, matter, site } = source;
  const permalink = matter.text('permalink') || (matter.text('url').match(/^\/.*/)?.[0] ?? '');
  if (permalink) return `/${permalink}`;
  const name = matter.text('slug') || (isIndex(source) ? '' : matter.text('id'));
  return name ? ended(name[0] === '/' ? name : folder + name, site.ending ?? '') : byPath(source, '');
};

const docusaurus: Router = (source) => {
  const { root, name, matter, site } = source;
  if (isPartial(source)) return undefined;
  const slug = matter.text('slug');
  const finish = (route: string): string => ended(route.replace(/^\//, ''), site.ending ?? '');
  if (/(^|\/)blog\/$/.test(root)) {
    const path = (source.folder + name).replace(/\/index$/, '');
    return finish(slug || path.replace(DATED, '$1/$2/$3/$4'));
  }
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

const jekyll: Router = (source) => {
  const { folder, name, matter, site } = source;
  if (/(^|\/)(_(includes|layouts|site|data|sass)|vendor)\//.test(folder) || name.startsWith('_')) return undefined;
  const [above, below] = folder.split('_posts/');
  const post = below === undefined ? null : DATED.exec(name);
  const style = matter.text('permalink') || (post ? (site.permalink ?? 'date') : '');
  // A collection such as `_docs` is served without its underscore.
  if (!style) return below === undefined ? byPath(source, '.html').replace(/^_/, '') : undefined;
  const [, year, month = '', day = ''] = /^(\d{4})-(\d\d?)-(\d\d?)/.exec(matter.text('date')) ?? post ?? [];
  const stated = [matter.text('category'), ...(matter.text('categories').match(/\S+/g) ?? matter.list('categories'))];
  const title = matter.text('slug') || (post?.[4] ?? name).replaceAll(' ', '-');
  const categories = [...new Set([...above.split('/'), ...stated.map((category) => String(category).toLowerCase())])];
  const parts = new Map([
    ['categories', categories.join('/')],
    ['year', year],
    ['month', month.padStart(2, '0')],
    ['day', day.padStart(2, '0')],
    ['title', title],
    ['slug', title.toLowerCase()],
    ['name', name],
    ['output_ext', '.html'],
  ]);
  return `/${JEKYLL_STYLES.get(style) ?? style}`.replace(/:([a-z_]+)/g, (whole, part) => parts.get(part) ?? whole);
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
export function routeOf(path: string, matter: FrontMatter, site: MarkdownSite): string | undefined {
  if (!path.startsWith(site.folder)) return undefined;
  const inside = path.slice(site.folder.length);
  const rewrite = site.rewrites?.find(([from]) => inside.startsWith(from));
  if (!rewrite && site.rewrites && site.generator === 'docusaurus') return undefined;
  const [from, to] = rewrite ?? ['', ''];
  const root = to.slice(0, to.lastIndexOf('/') + 1);
  const { dir, name } = posix.parse(to.slice(root.length) + inside.slice(from.length));
  const besideIndex = site.indexed?.has(path.slice(0, path.lastIndexOf('/') + 1)) ?? false;
  const route = ROUTERS[site.generator]({ root, folder: dir && `${dir}/`, name, besideIndex, matter, site });
  // However it is written, a route stays within the site.
  return route === undefined ? undefined : posix.normalize(`/${route[0] === '/' ? '' : root}${route}`).slice(1);
}
