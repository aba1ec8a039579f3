import type { MarkdownIt, StateCore, StateInline } from 'markdown-it';
import type { GeneratorName } from '../../../config/config.ts';
import { contextOf } from './context.ts';

/** Hugo's shortcodes, Liquid's and Jinja's tags, and mdBook's helpers. */
const TAG = /\{\{[<%#][^{}]*\}\}|\{%[^%]*%\}/;
const VARIABLE = /\{\{[^{}]*\}\}/;
/** Attribute lists, footnote references and the boxes of a task list. */
const DECORATION = /\{(?::| ?[#.][a-z]| ?[a-z-]+=)[^{}]*\}|\[\^[^\][\s]+\]|^\[[ xX]\](?= )/;
const EMOJI = /(?<![\w:]):[a-z][a-z\d_+-]+:(?![\w:])/;
const INCLUDE_LINE = /^(?:<<< |-+8<-+|\{!).*/;

/** What stands for text that only the generator can supply. A tag with a closing partner wraps text that is here. */
const INCLUDE = /<!--\s*@include:|\{\{#(?:include|rustdoc_include|playground) |\{%-?\s*(?:include|render|for)/;
const SHORTCODE = /\{\{[<%]\s*(\/?)\s*([\w-]+)/g;

const anyOf = (patterns: RegExp[], flags: string): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), flags);

/** Rewrites the macros that change how the Markdown around them is read. Line numbers stay as they are. */
function expandSimpleMacros(state: StateCore): void {
  if (!/\{[{%]/.test(state.src)) return;
  state.src = state.src
    .replace(/(?<=\]\(|\]: )\{\{[<%]\s*(?:rel)?ref\s+"([^"{}]*)"\s*[>%]\}\}/g, '<$1>')
    .replace(/(?<=\]\(|\]: )(?:\{\{\s*site\.\w+\s*\}\})?\{%\s*(?:link|post_url)\s+([^\s%]+)\s*%\}/g, '/$1')
    .replace(/(?<=\]\(|\]: )\{\{\s*(?:site\.\w+\s*|["']([^"'{}]*)["'][^{}]*)\}\}/g, '$1')
    .replace(/^\{(?:%|\{<) ?(?:end|\/ ?)?highlight\b[^{}\n]*\}\}? *$/gm, '~~~~~~')
    .replace(/^\{%-? ?comment ?-?%\}/gm, '<!--')
    .replace(/\{%-? ?endcomment ?-?%\}$/gm, '-->');
}

function noteIncludes(state: StateCore): void {
  const context = contextOf(state);
  const [opened, closed] = [new Set<string>(), new Set(['ref', 'relref', 'figure', 'youtube', 'vimeo'])];
  for (const { type, content } of state.tokens) {
    if (type === 'fence' ? context.generator !== 'mdbook' : content === '') continue;
    const prose = content.replace(/`[^`]*`/g, '');
    context.incomplete ||= INCLUDE.test(prose) || INCLUDE_LINE.test(prose);
    if (!prose.includes('{{')) continue;
    for (const [, slash, name] of prose.matchAll(SHORTCODE)) (slash ? closed : opened).add(name);
  }
  context.incomplete ||= [...opened].some((name) => !closed.has(name));
}

/** Template tags, variables and attribute lists are not text. */
export function macros(markdown: MarkdownIt, generator: GeneratorName): void {
  const templates = generator === 'jekyll' || generator === 'vitepress' ? [TAG, VARIABLE] : [TAG];
  const emoji = generator === 'vitepress' || generator === 'mkdocs' ? [EMOJI] : [];
  const inText = anyOf([...templates, ...emoji, DECORATION], 'y');
  const inHtml = anyOf(templates, 'g');
  const inCode =
    generator === 'mdbook' ? /\{\{#[^{}]*\}\}/g : /(?:\/\/|#) \[!code [^\][]*\]|\{%-? ?(?:end)?raw ?-?%\}/g;

  markdown.core.ruler.after('normalize', 'simple-macros', expandSimpleMacros);
  markdown.core.ruler.before('inline', 'macros', (state) => {
    noteIncludes(state);
    for (const token of state.tokens) {
      if (token.type === 'html_block') token.content = token.content.replace(inHtml, '');
      else if (token.type === 'fence') token.content = token.content.replace(inCode, '');
      else if (token.type === 'inline') token.content = token.content.replace(INCLUDE_LINE, '');
    }
  });
  markdown.inline.ruler.before('link', 'macro', (state: StateInline, silent) => {
    if (!'{[:'.includes(state.src[state.pos])) return false;
    inText.lastIndex = state.pos;
    if (!inText.test(state.src) || inText.lastIndex > state.posMax) return false;
    // `[x](…)` and `[^1](…)` are links.
    if (state.src[state.pos] === '[' && (silent || state.src[inText.lastIndex] === '(')) return false;
    state.pos = inText.lastIndex;
    return true;
  });
}
