import type { Page } from '../page.ts';
import { decodeUrlPart, routeKey } from '../urls.ts';

export interface LinkedPage {
  path: string;
  page: Page;
}

/** The part of the site's own absolute links that comes before a page's route, found by which one most links fit. */
function commonBase(pages: LinkedPage[], byKey: Map<string, number>): string {
  const votes = new Map<string, number>();
  for (const { page } of pages) {
    for (const [target] of page.links) {
      if (!target.startsWith('/')) continue;
      for (let cut = 1, depth = 0; cut > 0 && depth < 4; cut = target.indexOf('/', cut) + 1, depth++) {
        if (!byKey.has(target.slice(cut))) continue;
        votes.set(target.slice(0, cut), (votes.get(target.slice(0, cut)) ?? 0) + 1);
        break;
      }
    }
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? '/';
}

/** For each page, the texts of the links to it: each distinct text once for each other page that uses it. */
export function gatherLinkTexts(pages: LinkedPage[], baseUrl = '/'): string[][] {
  const byKey = new Map<string, number>();
  for (const [index, { path }] of pages.entries()) byKey.set(routeKey(path), index);
  for (const [index, { page }] of pages.entries()) byKey.set(routeKey(page.route), index);
  const bases = [commonBase(pages, byKey), decodeUrlPart(baseUrl)];
  const find = (target: string): number | undefined => {
    const base = bases.find((candidate) => `${target}/`.startsWith(candidate));
    return byKey.get(target.slice(base?.length));
  };

  const texts = pages.map((): string[] => []);
  for (const [from, { page }] of pages.entries()) {
    const seen = new Set<string>();
    for (const [target, text] of page.links) {
      const to = find(target);
      if (to === undefined || to === from || seen.has(`${to} ${text}`)) continue;
      seen.add(`${to} ${text}`);
      texts[to].push(text);
    }
  }
  return texts;
}
