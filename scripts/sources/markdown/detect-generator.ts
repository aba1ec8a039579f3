import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Config, GeneratorName } from '../../config/config.ts';
import { readBytes } from '../text-file.ts';
import { readSettings, SETTINGS } from './generator-settings.ts';
import type { MarkdownSite } from './site.ts';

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

/** A repository often keeps its whole site in `docs`. */
function fromDocsFolder(root: string, paths: string[], stated?: GeneratorName): MarkdownSite | undefined {
  const inside = paths.filter((path) => path.startsWith('docs/')).map((path) => path.slice('docs/'.length));
  const site = inside.length > 0 ? fromFiles(join(root, 'docs'), inside, stated) : undefined;
  return site && { ...site, folder: `docs/${site.folder}` };
}

/** Looks only inside the input, so that a folder gives the same index wherever it lies. */
export function detectGenerator(root: string, paths: string[], config: Config): MarkdownSite {
  const site = fromFiles(root, paths, config.generator) ??
    fromDocsFolder(root, paths, config.generator) ?? {
      generator: config.generator ?? fromPages(root, paths),
      folder: '',
      guessed: !config.generator,
    };
  const indexes = paths.flatMap((path) => /^(.*\/|)index\.\w+$/.exec(path)?.[1] ?? []);
  return { ...site, indexed: new Set(indexes), ...(config.cleanUrls === false && { ending: '.html' }) };
}
