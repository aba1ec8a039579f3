import { byPath, type Router, type Source } from './router.ts';

const JEKYLL_STYLES = new Map([
  ['date', '/:categories/:year/:month/:day/:title.html'],
  ['pretty', '/:categories/:year/:month/:day/:title/'],
  ['none', '/:categories/:title.html'],
]);
const DATED = /^(\d{4})-(\d\d?)-(\d\d?)-(.+)/;
const NOT_SERVED = /(^|\/)(_(includes|layouts|site|data|sass)|vendor)\//;

const hyphenated = (text: string, others: RegExp): string => text.replace(others, '-').replace(/^-|-$/g, '');
const slugOf = (text: string): string => hyphenated(text, /[^\p{L}\p{M}\p{N}]+/gu).toLowerCase();

/** Fills in a pattern such as `/:categories/:title/`. `dated` is the name of a post, in its parts. */
function fill(pattern: string, { folder, name, matter }: Source, dated: RegExpExecArray | null): string {
  const [, year, month = '', day = ''] = /^(\d{4})-(\d\d?)-(\d\d?)/.exec(matter.text('date')) ?? dated ?? [];
  const above = dated ? folder.split('_posts/')[0].split('/') : [];
  const stated = [matter.text('category'), ...(matter.text('categories').match(/\S+/g) ?? matter.list('categories'))];
  const title = matter.text('slug') || (dated?.[4] ?? name);
  const [, collection = '', below = folder] = /^_([^/]+)\/(.*)/.exec(folder) ?? [];
  const parts = new Map([
    ['categories', [...new Set([...above, ...stated].map((category) => String(category).toLowerCase()))].join('/')],
    ['collection', collection],
    ['path', below + name],
    ['year', year],
    ['month', month.padStart(2, '0')],
    ['day', day.padStart(2, '0')],
    ['title', hyphenated(title, /[^\p{L}\p{M}\p{N}._~!$&'()+,;=@]+/gu)],
    ['slug', slugOf(title)],
    ['name', slugOf(name)],
    ['output_ext', '.html'],
  ]);
  return `/${JEKYLL_STYLES.get(pattern) ?? pattern}`.replace(/:([a-z_]+)/g, (whole, part) => parts.get(part) ?? whole);
}

export const jekyll: Router = (source) => {
  const { folder, name, matter, site } = source;
  if (NOT_SERVED.test(folder) || name.startsWith('_')) return undefined;
  const own = matter.text('permalink');
  if (/(^|\/)_posts\//.test(folder)) {
    const dated = DATED.exec(name);
    return dated ? fill(own || (site.permalink ?? 'date'), source, dated) : undefined;
  }
  const collection = /^_([^/]+)\//.exec(folder)?.[1];
  if (collection === undefined) return own ? fill(own, source, null) : byPath(source, '.html');
  // With no configuration to say which collections are served, all are.
  const pattern = site.collections ? site.collections.get(collection) : '';
  if (pattern === undefined) return undefined;
  return fill(own || pattern || `/:collection/:path${site.ending ?? '.html'}`, source, null);
};
