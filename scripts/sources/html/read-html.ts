import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { UserError } from '../../user-error.ts';
import { lineAt, readBytes } from '../text-file.ts';

/** The text of a page, in the encoding that a browser would choose for it. */
export function readHtml(file: string): string {
  const bytes = readBytes(file);
  const encoding = getEncoding(bytes, { defaultEncoding: isUtf8(bytes) ? 'UTF-8' : 'windows-1252' });
  const html = legacyHookDecode(bytes, encoding);
  const binaryAt = html.slice(0, 1024).indexOf('\0');
  if (binaryAt >= 0) {
    throw new UserError(
      `${file}, line ${lineAt(html, binaryAt)}: this is not HTML, as it holds a zero byte. Save it as UTF-8, or list it under "exclude".`,
    );
  }
  return html;
}

const SOURCE_LISTINGS: [path: RegExp, markup: RegExp][] = [
  [/(^|\/)src\/.*\.rs\.html$/, /content="rustdoc"/],
  [/(^|\/)_modules\//, /class="highlight"/],
  [/_source\.html$/, /content="Doxygen/],
  [/(^|\/)src-html\//, /class="source-?(container|Container)"/],
];

/** Whether this is a generator's highlighted copy of a source file, whose comments the reference pages repeat. */
export const isSourceListing = (path: string, html: string): boolean =>
  SOURCE_LISTINGS.some(([paths, markup]) => paths.test(path) && markup.test(html));
