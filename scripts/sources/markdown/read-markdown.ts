import MarkdownIt from 'markdown-it';
import type { PageOutcome } from '../page.ts';
import { readText } from '../text-file.ts';
import type { MarkdownSite } from './detect-generator.ts';

export async function readMarkdown(
  file: string,
  path: string,
  _site: MarkdownSite,
  extract: (html: string) => Promise<PageOutcome>,
): Promise<PageOutcome> {
  const page = await extract(`<main>${new MarkdownIt({ html: true }).render(readText(file))}</main>`);
  return 'leftOut' in page ? page : { ...page, route: path.replace(/(index)?\.\w+$/, '') };
}
