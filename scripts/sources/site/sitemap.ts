import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeXML } from 'entities/decode';
import { MAX_PAGE_BYTES, readBytes } from '../text-file.ts';
import { decodeUrlPart, routeKey } from '../urls.ts';

const SAMPLED_URLS = 200;

/** The base under which most of the sitemap's URLs are routes of the site. */
function sitemapBase(xml: string, routes: Set<string>): string | undefined {
  const votes = new Map<string, number>();
  for (const [, location] of [...xml.matchAll(/<loc>\s*(https?:[^<\s]+)/g)].slice(0, SAMPLED_URLS)) {
    if (!URL.canParse(decodeXML(location))) continue;
    const { origin, pathname } = new URL(decodeXML(location));
    const names = pathname.split('/');
    const cut = names.findIndex(
      (_, index) => index > 0 && routes.has(routeKey(decodeUrlPart(names.slice(index).join('/')))),
    );
    if (cut < 0) continue;
    const base = `${origin}${names.slice(0, cut).join('/')}/`;
    votes.set(base, (votes.get(base) ?? 0) + 1);
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** A warning, when the folder's sitemap puts the pages somewhere else than their URLs will. */
export function checkSitemap(folder: string, routes: string[], baseUrl = '/'): string | undefined {
  const file = ['sitemap-0.xml', 'sitemap.xml'].map((name) => join(folder, name)).find((path) => existsSync(path));
  if (!file || !statSync(file).isFile() || statSync(file).size > MAX_PAGE_BYTES) return undefined;
  const base = sitemapBase(readBytes(file).toString(), new Set(routes.map(routeKey)));
  if (base === undefined || baseUrl === base || baseUrl === new URL(base).pathname) return undefined;
  return `${file} puts the pages under ${base}, but their URLs will start with ${baseUrl}. If the sitemap is right, pass --base-url ${base}`;
}
