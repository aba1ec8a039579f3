import type { Config } from '../config/config.ts';

export type UrlSettings = Pick<Config, 'baseUrl' | 'trailingSlash' | 'cleanUrls'>;

/** `%`, `?` and `#` in a file's name are part of the name. */
export const encodePath = (path: string): string => encodeURI(path.toWellFormed()).replace(/[?#]/g, encodeURIComponent);

export const encodeFragment = (id: string): string => encodeURI(id.toWellFormed()).replaceAll('#', '%23');

export function decodeUrlPart(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** The URL of a page that the site serves at `route`, such as `guide/index.html`, `guide/` or `guide/setup`. */
export function pageUrl(route: string, { baseUrl = '/', trailingSlash, cleanUrls }: UrlSettings): string {
  let path = route.replace(/(^|\/)index\.html$/, '$1');
  if (cleanUrls) path = path.replace(/\.html$/, '');
  if (trailingSlash && /(^|\/)(?!.*\.x?html?$)[^/]+$/i.test(path)) path += '/';
  const url = baseUrl + encodePath(path);
  return trailingSlash === false && url !== '/' ? url.replace(/\/$/, '') : url;
}

/** The same for every spelling of a page's address: `a/b.html`, `a/b/`, `a/b/index.html` and `a/b.md`. */
export function routeKey(route: string): string {
  return route.replace(/\.(x?html?|mdx?|markdown)$/i, '').replace(/(^|\/)(_?index|README)$|\/$/, '');
}

/**
 * Puts a link that a record or page states under the base. Gives nothing for one that is not a web address, such as a
 * `javascript:` URL in any disguise.
 */
export function statedUrl(written: string, baseUrl: string | undefined): string | undefined {
  // Browsers pass over control characters in a scheme.
  const url = written
    .replace(/\p{Cc}/gu, '')
    .trim()
    .replaceAll(' ', '%20');
  if (/^https?:\/\/[^/]/i.test(url) || url.startsWith('//')) return url;
  // A host with no scheme would be taken for a folder.
  if (/^(?:[a-z][a-z\d+.-]*:|www\.[\w-]+\.)/i.test(url)) return undefined;
  if (baseUrl === undefined) return url.startsWith('/') || url === '' ? url : `/${url.replace(/^\.\//, '')}`;
  if (url === '') return url;
  const origin = /^https?:\/\/[^/]+/.exec(baseUrl)?.[0] ?? '';
  return url.startsWith(baseUrl.slice(origin.length)) ? origin + url : baseUrl + url.replace(/^\.?\//, '');
}
