import { slug as githubSlug } from 'github-slugger';
import type { MarkdownIt, StateCore, Token } from 'markdown-it';
import type { GeneratorName } from '../../../config/config.ts';

// {#id}, {: #id .class}, {/* #id */} or <!-- #id -->, at the end of a heading.
const STATED_ID = /\\?\{(?:\/\*|:)? ?(?:\.[\w-]+ )*#([^\s{}*\\]+)(?:[ *\\][^{}]*)?\}$|<!-- ?#([^\s<>]+) ?-->$/;

const SLUGS: Partial<Record<GeneratorName, (heading: string) => string>> = {
  vitepress: (heading) =>
    heading
      .normalize('NFKD')
      .replace(/[\u0300-\u036f]/g, '')
      .replace(/[\s!-/:-@[-`{-~“”‘’]+/g, '-')
      .replace(/^-|-$/g, '')
      .replace(/^\d/, '_$&')
      .toLowerCase(),
  mkdocs: (heading) =>
    heading
      .normalize('NFKD')
      .replace(/[^\w\s-]/g, '')
      .trim()
      .toLowerCase()
      .replace(/[\s-]+/g, '-'),
  mdbook: (heading) => githubSlug(heading.trim()),
  hugo: (heading) => githubSlug(heading.trim()) || 'heading',
};

function takeStatedIds({ tokens }: StateCore): void {
  for (const [index, token] of tokens.entries()) {
    if (token.type !== 'heading_open') continue;
    const inline = tokens[index + 1];
    const stated = STATED_ID.exec(inline.content);
    if (stated) inline.content = inline.content.slice(0, stated.index).trimEnd();
    // kramdown puts the list on the line below.
    const below = tokens[index + 4]?.content ?? '';
    const id = stated ?? (below.startsWith('{:') ? STATED_ID.exec(below.split('\n', 1)[0]) : null);
    if (id) token.attrSet('id', id[1] ?? id[2]);
  }
}

/** These turn `--` into a dash, which no slug keeps. */
const SMART_DASHES: GeneratorName[] = ['hugo', 'jekyll', 'mdbook', 'starlight'];

function textOf(inline: Token, generator: GeneratorName): string {
  const parts = (inline.children ?? []).map(({ type, content }) => {
    if (type === 'text') return SMART_DASHES.includes(generator) ? content.replace(/-{2,3}/g, '–') : content;
    return type === 'code_inline' || (type === 'image' && generator === 'docusaurus') ? content : '';
  });
  return parts.join('');
}

/** Gives each heading the id that it states, or else the one that the generator would make for it. */
export function anchors(markdown: MarkdownIt, generator: GeneratorName): void {
  const slugOf = SLUGS[generator] ?? githubSlug;
  const joint = generator === 'mkdocs' ? '_' : '-';
  markdown.core.ruler.after('block', 'stated-ids', takeStatedIds);
  markdown.core.ruler.push('anchors', ({ tokens }) => {
    const repeats = new Map<string, number>(generator === 'mkdocs' ? [['', 0]] : []);
    for (const [index, token] of tokens.entries()) {
      if (token.type !== 'heading_open') continue;
      const stated = token.attrGet('id');
      const slug = String(stated ?? slugOf(textOf(tokens[index + 1], generator)));
      let id = slug;
      while (stated === null && repeats.has(id)) {
        repeats.set(slug, (repeats.get(slug) ?? 0) + 1);
        id = `${slug}${joint}${repeats.get(slug)}`;
      }
      if (!repeats.has(id)) repeats.set(id, 0);
      token.attrSet('id', id);
    }
  });
}
