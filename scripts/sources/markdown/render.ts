import createParser, { type MarkdownIt } from 'markdown-it';
import type { GeneratorName } from '../../config/config.ts';
import { anchors } from './syntax/anchors.ts';
import { codeBlocks } from './syntax/code-blocks.ts';
import { components, type Dialect } from './syntax/components.ts';
import { containers } from './syntax/containers.ts';
import type { RenderContext } from './syntax/context.ts';
import { macros } from './syntax/macros.ts';
import { strayTags } from './syntax/stray-tags.ts';

const LOOKAHEAD_PER_CHARACTER = 20;
const parsers = new Map<string, MarkdownIt>();

function newParser(generator: GeneratorName, dialect: Dialect): MarkdownIt {
  const parser = createParser({ html: true })
    .use(containers, dialect.mdx)
    .use(components, dialect)
    .use(macros, generator)
    .use(codeBlocks)
    .use(anchors, generator)
    .use(strayTags);
  // Links are only followed to other pages, never shown, so they need no checking or encoding.
  parser.validateLink = () => true;
  parser.normalizeLink = (url) => url;
  return parser;
}

/** The HTML that a generator would put in the page's main content, as far as search can tell the difference. */
export function renderMarkdown(
  source: string,
  file: string,
  generator: GeneratorName,
): { html: string; incomplete: boolean } {
  const expressions = /\.mdx$/i.test(file);
  const key = `${generator} ${expressions}`;
  const parser =
    parsers.get(key) ?? newParser(generator, { mdx: expressions || generator === 'docusaurus', expressions });
  parsers.set(key, parser);
  const context: RenderContext = {
    file,
    generator,
    lookahead: source.length * LOOKAHEAD_PER_CHARACTER,
    incomplete: false,
  };
  return { html: parser.render(source, context), incomplete: context.incomplete };
}
