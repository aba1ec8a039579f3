import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { GeneratorName } from '../../config/config.ts';
import { folderLanguage } from '../language.ts';
import { readBytes } from '../text-file.ts';
import { jekyllSettings } from './jekyll-settings.ts';
import type { MarkdownSite } from './site.ts';

/** A generator's configuration, which is often a program. It is never run: only literal values are read from it. */
interface Project {
  root: string;
  paths: string[];
  source: string;
}

export function readSettings(root: string, name: string): string {
  const file = join(root, name);
  if (!/\w\.\w+$/.test(name) || !existsSync(file)) return '';
  return readBytes(file)
    .toString()
    .replace(/^[ \t]*(\/\/|#).*/gm, '');
}

/** A quoted value or a boolean, or in YAML any word. With `depth`, only a key that is indented no further counts. */
function setting(source: string, key: string, depth?: number): string | undefined {
  const before = depth === undefined ? '\\b' : `(?:^[ \\t]{0,${depth}}|Config\\(\\{ ?|default \\{ ?)`;
  const value = `(?:["']([^"'\\n]*)["']|(true|false)\\b${depth === 0 ? '|([^\\s"\']+)' : ''})`;
  const match = new RegExp(`${before}${key}[ \\t]*[:=][ \\t]*${value}`, 'im').exec(source);
  return match?.slice(1).find((group) => group !== undefined);
}

const asFolder = (path: string): string => `${path}/`.replace(/^\.?\/+/, '').replace(/\/+$/, '/');
const asBase = (url = ''): string =>
  `/${asFolder(encodeURI(url.replace(/^(https?:)?\/\/[^/]*/, '')))}`.replaceAll('%25', '%');

function vitepress({ source }: Project): Partial<MarkdownSite> {
  const pairs = (/\brewrites: ?\{([^{}]*)\}/.exec(source)?.[1] ?? '').matchAll(/["'](.+?)["']: *["'](.+?)["']/g);
  const withoutRest = (pattern: string): string => pattern.replace(/:\w+\*$|(:\w+)?\(\.\*\)$/, '');
  return {
    folder: asFolder(setting(source, 'srcDir') ?? ''),
    base: asBase(setting(source, 'base', 2)),
    ending: setting(source, 'cleanUrls') === 'true' ? '' : '.html',
    rewrites: [...pairs].map(([, from, to]) => [withoutRest(from), withoutRest(to)]),
  };
}

function docusaurus({ root, paths, source }: Project): Partial<MarkdownSite> {
  const options = /\bdocs: ?\{.*/s.exec(source)?.[0].split(/\b(?:blog|plugins|themeConfig):/)[0] ?? '';
  const docs = asFolder(setting(options, 'routeBasePath') ?? 'docs');
  // Within `versions`, a `path` is that of a URL.
  const folder = asFolder(setting(options.split(/\bversions:/)[0], 'path') ?? 'docs');
  const versions = [...readSettings(root, 'versions.json').matchAll(/"(.+?)"/g)].map(([, version]) => version);
  const stated = setting(source, 'lastVersion') ?? versions[0] ?? 'current';
  const served = (version: string): string =>
    docs + (version === stated ? '' : `${version === 'current' ? 'next' : version}/`);
  const locales = new Set(paths.flatMap((path) => /^i18n\/([^/]+)\//.exec(path)?.[1] ?? []));
  const translated = (locale: string): [string, string][] => {
    const plugin = `i18n/${locale}/docusaurus-plugin-content-`;
    return [
      [`${plugin}docs/current/`, `${locale}/${served('current')}`],
      ...versions.map((name): [string, string] => [`${plugin}docs/version-${name}/`, `${locale}/${served(name)}`]),
      [`${plugin}blog/`, `${locale}/blog/`],
      [`${plugin}pages/`, `${locale}/`],
    ];
  };
  return {
    base: asBase(setting(source, 'baseUrl')),
    ending: setting(source, 'trailingSlash') === 'true' ? '/' : undefined,
    rewrites: [
      [folder, served('current')],
      ...versions.map((name): [string, string] => [`versioned_docs/version-${name}/`, served(name)]),
      ['blog/', 'blog/'],
      ['src/pages/', ''],
      ...[...locales].flatMap(translated),
    ],
  };
}

function hugo({ paths, source }: Project): Partial<MarkdownSite> {
  const language = setting(source, 'defaultContentLanguage', 0) ?? 'en';
  const byLanguage = paths.every((path) => !path.startsWith('content/') || folderLanguage(path.split('/')[1]));
  const atRoot = byLanguage && setting(source, 'defaultContentLanguageInSubdir', 0) !== 'true';
  return {
    folder: 'content/',
    base: asBase(setting(source, 'baseURL', 0)),
    ending: setting(source, 'uglyURLs', 0) === 'true' ? '.html' : '/',
    rewrites: atRoot ? [[`${language}/`, '']] : [],
  };
}

function jekyll({ root, source }: Project): Partial<MarkdownSite> {
  const settings = source === '' ? {} : jekyllSettings(source, join(root, '_config.yml'));
  return { ...settings, base: asBase(settings.base) };
}

/** What each generator's configuration says about URLs. */
export const SETTINGS: Record<Exclude<GeneratorName, 'generic'>, (project: Project) => Partial<MarkdownSite>> = {
  vitepress,
  docusaurus,
  hugo,
  jekyll,
  starlight: ({ source }) => ({
    folder: 'src/content/docs/',
    base: asBase(setting(source, 'base', 2)),
    ending: setting(source, 'trailingSlash') === 'never' ? '' : '/',
  }),
  mkdocs: ({ source }) => ({
    folder: asFolder(setting(source, 'docs_dir', 0) ?? 'docs'),
    base: asBase(setting(source, 'site_url', 0)?.match(/^https?:.*/)?.[0]),
    ending: setting(source, 'use_directory_urls', 0)?.toLowerCase() === 'false' ? '.html' : '/',
  }),
  mdbook: ({ source }) => ({
    folder: asFolder(setting(source, 'src', 0) ?? 'src'),
    base: asBase(setting(source, 'site-url', 0)),
  }),
};
