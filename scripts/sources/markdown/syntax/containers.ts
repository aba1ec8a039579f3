import type { MarkdownIt, StateBlock } from 'markdown-it';
import { UserError } from '../../../user-error.ts';
import { contextOf, INTERRUPTS, lineStart, lineText } from './context.ts';

/** markdown-it drops all that lies deeper than 100 levels. */
const MAX_NESTING = 90;

/** Lines that only open or close a box. The group is its title, which is text. */
const MARKERS = [
  /^:{3,}\s*(?:[\w-]+|\{[^}]*\})?(?:\[(.*)\]|(.*))/,
  /^\/{3,}(?: *[\w-]+(?: *\|(.*))?)? *$/,
  /^\[![A-Za-z]+\][+-]?(?: (.*))?$/,
  /^(?:\[\[_?toc_?\]\]|\[toc\]|\* (?:TOC|toc))\s*$/i,
];
/** Lines whose box is the indented text below them: admonitions, tabs and footnotes. */
const INDENTING_MARKERS = [
  /^(?:!!!|\?\?\?\+?) ?[\w-][\w -]*(?:"(.*)"\s*)?$/,
  /^===[!+]? +"(.*)"\s*$/,
  /^\[\^[^\]\s]+\]:(.*)/,
];
const TRAILING_ATTRIBUTES = /\{[^{}]*\}\s*$/;

/** Reads the lines that are indented as far as this one as Markdown, and not as code. */
function readIndented(state: StateBlock, line: number, endLine: number): boolean {
  const { blkIndent } = state;
  if (line >= endLine || state.sCount[line] - blkIndent < 4) return false;
  state.blkIndent = state.sCount[line];
  state.level++;
  state.md.block.tokenize(state, line, endLine);
  state.level--;
  state.blkIndent = blkIndent;
  return true;
}

function marker(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  if (!':/[*!?='.includes(state.src[lineStart(state, line)])) return false;
  const text = lineText(state, line);
  const pattern = [...MARKERS, ...INDENTING_MARKERS].find((candidate) => candidate.test(text));
  if (!pattern || silent) return pattern !== undefined;
  const [, title, bareTitle] = pattern.exec(text) as RegExpExecArray;
  const indents = INDENTING_MARKERS.includes(pattern);
  // In MkDocs, `::: name` stands for that object's documentation.
  const isMacro = contextOf(state).generator === 'mkdocs' && text[0] === ':';
  contextOf(state).incomplete ||= isMacro;
  state.push('paragraph_open', 'p', 1);
  const inline = state.push('inline', '', 0);
  inline.content = isMacro ? '' : (title ?? bareTitle ?? '').replace(TRAILING_ATTRIBUTES, '').trim();
  inline.children = [];
  state.push('paragraph_close', 'p', -1);
  state.line = line + 1;
  if (indents) readIndented(state, state.skipEmptyLines(line + 1), endLine);
  return true;
}

/** MDX lets the lines of a code block, and its closing fence, be indented in any way. */
function looseFence(state: StateBlock, line: number, endLine: number): boolean {
  const [, fence, info] = /^(`{3,}(?!`)(?=[^`]*$)|~{3,})(.*)/.exec(lineText(state, line)) ?? [];
  if (!fence) return false;
  const closes = (text: string): boolean => text.startsWith(fence) && /^[`~]+\s*$/.test(text);
  let end = line + 1;
  while (end < endLine && !closes(lineText(state, end))) end++;
  Object.assign(state.push('fence', 'code', 0), { info, content: state.getLines(line + 1, end, 0, true) });
  state.line = Math.min(end + 1, endLine);
  return true;
}

function refuseDeepNesting(state: StateBlock, line: number): boolean {
  if (state.level < MAX_NESTING) return false;
  throw new UserError(`${contextOf(state).file}, line ${line + 1}: lists or quotes are nested too deeply.`);
}

/** Containers, admonitions, alerts, tabs and footnotes. In MDX, indentation never makes code. */
export function containers(markdown: MarkdownIt, mdx: boolean): void {
  const { ruler } = markdown.block;
  ruler.before('table', 'nesting', refuseDeepNesting);
  if (mdx) ruler.before('table', 'indented', readIndented);
  if (mdx) ruler.before('table', 'loose-fence', looseFence);
  ruler.before('fence', 'marker', marker, INTERRUPTS);
}
