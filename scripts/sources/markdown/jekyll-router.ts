import { byPath, DATED, type Router } from './router.ts';

const JEKYLL_STYLES = new Map([
  ['date', '/:categories/:year/:month/:day/:title.html'],
  ['pretty', '/:categories/:year/:month/:day/:title/'],
  ['none', '/:categories/:title.html'],
]);

export const jekyll: Router = (source) => {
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
