import type { MarkdownIt, Token } from 'markdown-it';

const BARE_TAG = /^<([a-z][\w-]*)>$/i;
const CLOSING_TAG = /(?<=<\/)[a-z][\w-]*/g;
const NEEDS_NO_CLOSING = /^(?:br|hr|wbr|p|li|d[dt]|t[dhr]|thead|tbody)$/i;

/** The rules for components rewrite a token's `content`, and keep its source as `markup`. */
const asWritten = ({ markup, content }: Token): string => markup || content;

/**
 * In `Vec<String>` or `the <script> tag`, a bare tag that is never closed is a word. As HTML it would be lost, and might
 * hide the rest of the page.
 */
export function strayTags(markdown: MarkdownIt): void {
  markdown.core.ruler.push('stray-tags', ({ tokens }) => {
    const html = tokens.flatMap((token) => token.children ?? token).filter(({ type }) => type.startsWith('html_'));
    const closed = new Set(html.flatMap((token) => asWritten(token).toLowerCase().match(CLOSING_TAG) ?? []));
    for (const token of html) {
      const name = token.type === 'html_inline' && BARE_TAG.exec(asWritten(token))?.[1];
      if (!name || closed.has(name.toLowerCase()) || NEEDS_NO_CLOSING.test(name)) continue;
      Object.assign(token, { type: 'text', content: `<${name}>` });
    }
  });
}
