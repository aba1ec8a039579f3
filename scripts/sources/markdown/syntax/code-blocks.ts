import type { MarkdownIt } from 'markdown-it';

/** `title="a.js"` in most generators, and `[a.js]` in VitePress. */
const TITLE = /\b(?:title|filename)=(?:"([^"]*)"|'([^']*)')|\s\[([^[\]]*)\]/;
/** Twoslash compiles these lines, and does not show them. */
const TWOSLASH_HIDDEN = [
  /^.*\/\/ ---cut(?:-before)?---/s,
  /\/\/ ---cut-after---.*/s,
  /\/\/ ---cut-start---.*?(?:\/\/ ---cut-end---|$)/gs,
  /\/\/ +(?:@\w+(?::.*)?|\^[?|^]+)$/gm,
];

/** Renders each fence as a reader sees it: its title, and then the code that is shown. */
export function codeBlocks(markdown: MarkdownIt): void {
  const { escapeHtml } = markdown.utils;
  markdown.renderer.rules.fence = (tokens, index, _, context) => {
    const { info, content } = tokens[index];
    // Docusaurus unwraps these fences, which hide JSX from formatters.
    if (info.trim() === 'mdx-code-block' && !context?.unwrapped)
      return markdown.render(content, { ...context, unwrapped: true });
    const title = TITLE.exec(info)?.slice(1).join('') ?? '';
    const hidden = /\btwoslash\b/.test(info) ? TWOSLASH_HIDDEN : [];
    const code = hidden.reduce((rest, pattern) => rest.replace(pattern, ''), content);
    return `<div>${escapeHtml(title)}</div><pre><code>${escapeHtml(code)}</code></pre>\n`;
  };
}
