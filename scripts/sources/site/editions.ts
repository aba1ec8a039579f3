import { versionFolder } from '../../../src/format/version-folder.ts';
import { folderLanguage, primaryLanguage } from '../language.ts';
import type { Page } from '../page.ts';
import { routeKey } from '../urls.ts';

/** Which translation and version of the site a page belongs to. */
export interface Edition {
  /** From `<html lang>`, or else from the locale folder. */
  language: string;
  /** The language and the version that its folders name. */
  locale: string;
  version: string;
  /** Its route without those folders, which its other editions share. */
  slug: string;
}

const MAX_FOLDER_DEPTH = 3;

/** A folder named like a language is one when its pages say so, or it has a region, or its pages have counterparts. */
function localeFolders(pages: Page[], declaresOne: boolean): Set<string> {
  const keys = new Set(pages.map((page) => routeKey(page.route)));
  const confirmed = new Set<string>();
  const siblings = new Map<string, Set<string>>();
  for (const page of pages) {
    const names = page.route.split('/');
    for (const [depth, name] of names.slice(0, Math.min(names.length - 1, MAX_FOLDER_DEPTH)).entries()) {
      const language = folderLanguage(name);
      if (!language) continue;
      const folder = names.slice(0, depth + 1).join('/');
      const parent = names.slice(0, depth).join('/');
      siblings.set(parent, (siblings.get(parent) ?? new Set()).add(folder));
      const counterpart = routeKey(names.toSpliced(depth, 1).join('/'));
      const isPlain = page.language
        ? primaryLanguage(page.language) === primaryLanguage(language)
        : language.includes('-') ||
          (depth === 0 && !/^(id|it|no|hr|ml|ms|ga|cs|pl|sl|ta|nn|mr|be|km|el)$/.test(language));
      if (isPlain || (declaresOne && language.includes('-')) || (counterpart !== parent && keys.has(counterpart)))
        confirmed.add(folder);
    }
  }
  for (const folders of siblings.values()) {
    if ([...folders].some((folder) => confirmed.has(folder))) for (const folder of folders) confirmed.add(folder);
  }
  return confirmed;
}

/** The names in a route but for its locale folder, and that folder's language. */
function withoutLocale(route: string, locales: Set<string>): { names: string[]; locale: string } {
  const names = route.split('/');
  const at = names.findIndex(
    (_, depth) => depth < names.length - 1 && locales.has(names.slice(0, depth + 1).join('/')),
  );
  return at < 0 ? { names, locale: '' } : { names: names.toSpliced(at, 1), locale: folderLanguage(names[at]) };
}

export function editionsOf(pages: Page[]): Edition[] {
  // A site that gives all its pages one language says nothing of those in a folder such as zh_CN.
  const declaresOne = pages.every(({ language }) => language === pages[0].language);
  const locales = localeFolders(pages, declaresOne);
  return pages.map((page) => {
    const { names, locale } = withoutLocale(page.route, locales);
    const { at, version } = versionFolder(names);
    // Docusaurus keeps the sources of /docs/1.0/ in versioned_docs/version-1.0/.
    const slug = routeKey(
      (at < 0 ? names : names.toSpliced(at, 1)).join('/').replace(/(^|\/)versioned_docs\//, '$1docs/'),
    );
    const isOverruled =
      declaresOne && locale.includes('-') && primaryLanguage(locale) !== primaryLanguage(page.language);
    return { language: isOverruled ? locale : page.language || locale, locale, version, slug };
  });
}

const NAMED_VERSIONS = ['', 'latest', 'stable', 'current'];

/** Lowest for a page outside any version's folder, and highest for one that is not released yet. */
export const folderRank = ({ version }: Edition): number =>
  version === '' ? 0 : /^(next|nightly|dev|devel|main|master)$/i.test(version) ? 2 : 1;

/** Puts the version that a reader most likely wants first: the unnamed or current one, then the newest release. */
export function compareVersions(a: string, b: string): number {
  const rank = (version: string): number => {
    const named = NAMED_VERSIONS.indexOf(version.toLowerCase());
    return named >= 0 ? named : NAMED_VERSIONS.length + (/^v?[\d.x]+$/i.test(version) ? 0 : 1);
  };
  if (rank(a) !== rank(b)) return rank(a) - rank(b);
  const [first, second] = [a, b].map((version) => version.match(/\d+/g)?.map(Number) ?? []);
  for (let index = 0; index < Math.max(first.length, second.length); index++) {
    const difference = (second[index] ?? 0) - (first[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}
