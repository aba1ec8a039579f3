import type { MarkdownIt, StateBlock, StateInline } from 'markdown-it';
import { contextOf, INTERRUPTS, lineStart, lineText, type RenderContext } from './context.ts';
import { codeEnd, readTag } from './scan-jsx.ts';

/** `mdx` has no indented code or raw HTML blocks. `expressions` are its `{…}`, which older tools read as text. */
export interface Dialect {
  mdx: boolean;
  expressions: boolean;
}

/** `<Button>` is not `<button>`, and `<template>` fills a slot, so what they hold is text. */
const COMPONENT = /^$|^[A-Z].*[a-z]|\.|^template$/;
const IMPORT = /^import (?:['"]|[\w$*{][\w$*{}, ]*(?:\bfrom ['"]|[{,]$)|\{$)/;
const EXPORT = /^export (?:const|let|var|function|default|async|class|[{*])/;
const COMMENT_OR_SCRIPT = /<!--.*?(?:-->|$)|<(script|style)[\s>].*?(?:<\/\1>|$)/sy;
const PAGE_IMPORT = /\.mdx?['"]|\?raw['"]|raw-loader!/;

/** The tag, expression or comment at `from`, as HTML, unless markdown-it reads it well enough. */
function readMarkup(
  source: string,
  from: number,
  dialect: Dialect,
  context: RenderContext,
): { html: string; end: number } | undefined {
  if (source[from] === '{') {
    const end = dialect.expressions || source.startsWith('{/*', from) ? codeEnd(source, from, context) : -1;
    return end < 0 ? undefined : { html: /^\{['"] ['"]\}$/.test(source.slice(from, end)) ? ' ' : '', end };
  }
  const tag = source[from] === '<' ? readTag(source, from, context) : undefined;
  if (tag && COMPONENT.test(tag.name)) return { html: ' ', end: tag.end };
  return tag && (dialect.mdx || /\s[@#]/.test(tag.html)) ? tag : undefined;
}

function skipTo(state: StateBlock, offset: number): void {
  do state.line++;
  while (state.line < state.lineMax && state.bMarks[state.line] < offset);
}

function statement(state: StateBlock, line: number, { mdx, expressions }: Dialect): boolean {
  const start = state.level === 0 && /[ie]/.test(state.src[state.bMarks[line]]) ? lineText(state, line) : '';
  const isStatement = IMPORT.test(start) || (mdx && EXPORT.test(start)) || (expressions && start.startsWith('import '));
  if (!isStatement) return false;
  const end = codeEnd(state.src, state.bMarks[line], contextOf(state));
  if (end < 0) return false;
  contextOf(state).incomplete ||= PAGE_IMPORT.test(state.src.slice(state.bMarks[line], end));
  skipTo(state, end);
  return true;
}

/** A comment, script or style that starts a line of MDX. */
function rawBlock(state: StateBlock, line: number, _: number, silent: boolean): boolean {
  const start = lineStart(state, line);
  COMMENT_OR_SCRIPT.lastIndex = start;
  if (!COMMENT_OR_SCRIPT.test(state.src)) return false;
  if (silent) return true;
  skipTo(state, COMMENT_OR_SCRIPT.lastIndex);
  state.push('html_block', '', 0).content = state.src.slice(start, state.eMarks[state.line - 1]);
  return true;
}

/** Lines that hold only tags and expressions, which may have blank lines inside. */
function markupLines(state: StateBlock, line: number, silent: boolean, dialect: Dialect): boolean {
  const { src } = state;
  let [at, html] = [lineStart(state, line), ''];
  // An attribute list such as `{#id}` belongs to the heading above it.
  if (/^\{[:#]/.test(src.slice(at, at + 2))) return false;
  do {
    const markup = readMarkup(src, at, dialect, contextOf(state));
    if (!markup) return false;
    html += markup.html;
    for (at = markup.end; src[at] === ' ' || src[at] === '\t'; ) at++;
  } while (at < src.length && src[at] !== '\n');
  if (silent) return true;
  Object.assign(state.push('html_block', '', 0), { content: `${html}\n`, markup: src.slice(state.bMarks[line], at) });
  skipTo(state, at);
  return true;
}

function inlineMarkup(state: StateInline, silent: boolean, dialect: Dialect): boolean {
  const markup = readMarkup(state.src, state.pos, dialect, contextOf(state));
  if (!markup || markup.end > state.posMax) return false;
  const written = state.src.slice(state.pos, markup.end);
  if (!silent) Object.assign(state.push('html_inline', '', 0), { content: markup.html, markup: written });
  state.pos = markup.end;
  return true;
}

/** Imports, exports, expressions and the tags of components are not text. What stands between the tags is. */
export function components(markdown: MarkdownIt, dialect: Dialect): void {
  const { ruler } = markdown.block;
  // In MDX, what follows a tag on its line is Markdown too.
  if (dialect.mdx) markdown.disable('html_block').block.ruler.before('fence', 'raw', rawBlock, INTERRUPTS);
  ruler.before('fence', 'statement', (state, line) => statement(state, line, dialect));
  ruler.before('fence', 'markup', (state, line, _, silent) => markupLines(state, line, silent, dialect), INTERRUPTS);
  markdown.inline.ruler.before('html_inline', 'markup', (state, silent) => inlineMarkup(state, silent, dialect));
}
