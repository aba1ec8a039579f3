import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { GeneratorName } from '../../config/config.ts';
import { readBytes } from '../text-file.ts';

export interface MarkdownSite {
  generator: GeneratorName;
  /** The folder within the input that holds the pages, with a final slash, or nothing for the input itself. */
  folder: string;
  /** Whether the generator's own configuration turns `.html` off. */
  cleanUrls?: boolean;
}

const script = (name: string): string[] => ['ts', 'mts', 'js', 'mjs', 'cjs'].map((extension) => `${name}.${extension}`);

/** The files that give a generator away, and where it keeps its pages. */
const SIGNS: [GeneratorName, string[], string][] = [
  ['vitepress', [...script('.vitepress/config'), ...script('.vitepress/config/index'), '.vitepress'], ''],
  ['starlight', script('astro.config'), 'src/content/docs/'],
  ['docusaurus', script('docusaurus.config'), ''],
  ['mkdocs', ['mkdocs.yml', 'mkdocs.yaml'], 'docs/'],
  ['mdbook', ['book.toml'], 'src/'],
  ['hugo', ['hugo.toml', 'hugo.yaml', 'hugo.json', 'archetypes'], 'content/'],
  ['jekyll', ['_config.yml', '_posts'], ''],
];

const SAMPLED_PAGES = 40;

function fromPages(root: string, paths: string[]): GeneratorName {
  if (paths.includes('SUMMARY.md')) return 'mdbook';
  if (paths.some((path) => /(^|\/)_index\.md$/.test(path))) return 'hugo';
  const step = Math.ceil(paths.length / SAMPLED_PAGES);
  for (let index = 0; index < paths.length; index += step) {
    const start = readBytes(join(root, paths[index])).toString('latin1', 0, 2000);
    if (/^import .* from ['"]@astrojs\/starlight/m.test(start)) return 'starlight';
    if (/^sidebar_(position|label):|^import .* from ['"]@(theme|site|docusaurus)\//m.test(start)) return 'docusaurus';
  }
  return 'generic';
}

/** Looks only inside the input, so that a folder gives the same index wherever it lies. */
export function detectGenerator(root: string, paths: string[], stated?: GeneratorName): MarkdownSite {
  for (const [generator, signs, folder] of SIGNS) {
    const sign = signs.find((name) => existsSync(join(root, name)));
    if (!sign || (stated && stated !== generator)) continue;
    const settings = sign.startsWith('.vitepress/') ? readBytes(join(root, sign)).toString() : '';
    return {
      generator,
      folder: paths.some((path) => path.startsWith(folder)) ? folder : '',
      cleanUrls: /^(?!\s*\/\/).*\bcleanUrls:\s*true/m.test(settings),
    };
  }
  return { generator: stated ?? fromPages(root, paths), folder: '' };
}
