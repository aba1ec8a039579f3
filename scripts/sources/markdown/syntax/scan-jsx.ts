import { UserError } from '../../../user-error.ts';
import type { RenderContext } from './context.ts';

const CODE_TOKEN =
  /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|(?<![\p{L}\d])'[^'\\\n]*(?:\\.[^'\\\n]*)*'?|`[^`\\]*(?:\\.[^`\\]*)*`?|\/\*.*?(?:\*\/|$)|(?<=\s)\/\/ [^\n]*|[{}()]|\n[ \t]*(?=\n)|$/gsu;
const TAG_NAME = /<(\/?)([A-Za-z][\w.-]*(?=[\s/>])|(?=>))/y;
const ATTRIBUTE = /\s*(?:(\/?>)|([\w@:#.[\]-]+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s"'{>]+|(?=\{)))?|(?=\{))/y;

export interface Tag {
  name: string;
  /** The tag as HTML, with the attributes whose values are plain strings. */
  html: string;
  end: number;
}

/** Looking ahead again and again from brackets that are never closed would take quadratic time. */
function spend(context: RenderContext, characters: number): void {
  context.lookahead -= characters;
  if (context.lookahead < 0) throw new UserError(`${context.file}: too many tags or braces are never closed.`);
}

/** The end of the `{…}` or the statement that starts at `from`, or -1. A statement runs to a blank line outside brackets. */
export function codeEnd(source: string, from: number, context: RenderContext): number {
  const isExpression = source[from] === '{';
  const [opening, closing] = isExpression
    ? [['{'], ['}']]
    : [
        ['{', '('],
        ['}', ')'],
      ];
  let depth = 0;
  for (CODE_TOKEN.lastIndex = from; ; ) {
    const [token] = CODE_TOKEN.exec(source) as RegExpExecArray;
    if (opening.includes(token)) depth++;
    else if (closing.includes(token)) depth--;
    const ends = depth <= 0 && (isExpression || token.trim() === '');
    if (!ends && token !== '') continue;
    spend(context, CODE_TOKEN.lastIndex - from);
    return ends ? CODE_TOKEN.lastIndex : -1;
  }
}

/** Reads the JSX, Vue or HTML tag that starts at `from`. */
export function readTag(source: string, from: number, context: RenderContext): Tag | undefined {
  TAG_NAME.lastIndex = from;
  const [start, slash, name] = TAG_NAME.exec(source) ?? [];
  if (start === undefined) return undefined;
  let html = `<${slash}${name}`;
  for (let at = from + start.length; at >= 0; ) {
    ATTRIBUTE.lastIndex = at;
    const [part, close, attribute, value] = ATTRIBUTE.exec(source) ?? [];
    if (part === undefined) return undefined;
    spend(context, part.length);
    at += part.length;
    if (close) return { name, html: html + close, end: at };
    if (attribute && value !== '') html += ` ${attribute.replace(/^className$/, 'class')}=${value ?? '""'}`;
    if (source[at] === '{') at = codeEnd(source, at, context);
  }
  return undefined;
}
