import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Config, GeneratorName } from '../../config/config.ts';
import { readBytes } from '../text-file.ts';
import { readSettings, SETTINGS } from './generator-settings.ts';
import { type MarkdownSite, placeOf } from './site.ts';

export type { MarkdownSite } from './site.ts';

const script = (name: string): string[] => ['ts', 'mts', 'js', 'mjs', 'cjs'].map((extension) => `${name}.${extension}`);
const settings = (name: string): string[] => ['toml', 'yaml', 'yml'].map((extension) => `${name}.${extension}`);

/** The files that give a generator away, its configuration first. */
const FILE_SIGNS: [keyof typeof SETTINGS, string[]][] = [
  ['vitepress', [...script('.vitepress/config'), ...script('.vitepress/config/index'), '.vitepress']],
  ['starlight', script('astro.config')],
  ['docusaurus', script('docusaurus.config')],
  ['mkdocs', ['mkdocs.yml', 'mkdocs.yaml']],
  ['mdbook', ['book.toml']],
  ['hugo', [...settings('hugo'), ...settings('config/_default/hugo'), 'archetypes']],
  ['jekyll', ['_config.yml', '_posts']],
];

/** What gives a generator away in a folder of pages that has none of its files. */
const PAGE_SIGNS: [GeneratorName, RegExp][] = [
  ['starlight', /^import .* from ['"]@astrojs\/starlight/m],
  ['docusaurus', /^sidebar_(position|label):|^import .* from ['"]@(theme|site|docusaurus)\//m],
  ['mkdocs', /^(!!!|\?\?\?\+?) [a-z]+( "|\r?$)/m],
];
const SAMPLED_PAGES = 40;
const SAMPLED_BYTES = 4000;

function fromPages(root: string, paths: string[]): GeneratorName {
  if (paths.includes('SUMMARY.md')) return 'mdbook';
  if (paths.some((path) => /(^|\/)_index\.md$/.test(path))) return 'hugo';
  const step = Math.ceil(paths.length / SAMPLED_PAGES);
  for (let index = 0; index < paths.length; index += step) {
    const start = readBytes(join(root, paths[index])).toString('latin1', 0, SAMPLED_BYTES);
    const prose = start.replace(/```.*?(```|$)/gs, '');
    const sign = PAGE_SIGNS.find(([, pattern]) => pattern.test(prose));
    if (sign) return sign[0];
  }
  return 'generic';
}

function fromFiles(root: string, paths: string[], stated?: GeneratorName): MarkdownSite | undefined {
  for (const [generator, signs] of FILE_SIGNS) {
    const sign = signs.find((name) => existsSync(join(root, name)));
    if (!sign || (stated && stated !== generator)) continue;
    const { folder = '', ...rest } = SETTINGS[generator]({ root, paths, source: readSettings(root, sign) });
    return { ...rest, generator, folder: paths.some((path) => path.startsWith(folder)) ? folder : '' };
  }
  return undefined;
}

/** Where a repository keeps its docs site. */
const DOCS_PROJECTS = ['', 'docs/'];
/** A project in one of these may be some other site, so it must serve most of the pages. */
const OTHER_PROJECTS = ['website/', 'doc/', 'site/', 'www/'];
const PACKAGE_NOTES = /(^|\/)(readme|changelog)\.\w+$/i;

function fromProject(root: string, paths: string[], stated?: GeneratorName): MarkdownSite | undefined {
  const pages = paths.filter((path) => !PACKAGE_NOTES.test(path));
  for (const folder of [...DOCS_PROJECTS, ...OTHER_PROJECTS]) {
    const inside = paths.filter((path) => path.startsWith(folder)).map((path) => path.slice(folder.length));
    const site = fromFiles(join(root, folder), inside, stated);
    if (!site) continue;
    site.folder = folder + site.folder;
    if (
      (DOCS_PROJECTS.includes(folder) && inside.length > 0) ||
      pages.filter((path) => placeOf(path, site)).length * 2 > pages.length
    )
      return site;
  }
  return undefined;
}

/** Looks only inside the input, so that a folder gives the same index wherever it lies. */
export function detectGenerator(root: string, paths: string[], config: Config): MarkdownSite {
  const site = fromProject(root, paths, config.generator) ?? {
    generator: config.generator ?? fromPages(root, paths),
    folder: '',
    guessed: !config.generator,
  };
  const indexes = paths.flatMap((path) => /^(.*\/|)index\.\w+$/.exec(path)?.[1] ?? []);
  return { ...site, indexed: new Set(indexes), ...(config.cleanUrls === false && { ending: '.html' }) };
}
