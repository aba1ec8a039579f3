import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { UserError } from '../../user-error.ts';
import { lineAt, readBytes } from '../text-file.ts';

/** Anything that could declare an encoding other than UTF-8. */
const OTHER_ENCODING = /(?:charset|encoding)(?!=["']?utf-8["'\s/>])|\0/i;

function encodingOf(bytes: Buffer, validUtf8: boolean): string {
  if (validUtf8 && !OTHER_ENCODING.test(bytes.toString('latin1', 0, 1024))) return 'UTF-8';
  // Browsers heed a declaration that comes late, too.
  return getEncoding(
    bytes,
    validUtf8 ? { defaultEncoding: 'UTF-8' } : { defaultEncoding: 'windows-1252', maxBytes: 2 ** 16 },
  );
}

/** The text of a page, in the encoding that a browser would choose for it. */
export function readHtml(file: string, bytes = readBytes(file), warn?: (warning: string) => void): string {
  const validUtf8 = isUtf8(bytes);
  const encoding = encodingOf(bytes, validUtf8);
  const html = legacyHookDecode(bytes, encoding);
  const binaryAt = html.slice(0, 1024).indexOf('\0');
  if (binaryAt >= 0) {
    throw new UserError(
      `${file}, line ${lineAt(html, binaryAt)}: this is not HTML, as it holds a zero byte. Save it as UTF-8, or list it under "exclude".`,
    );
  }
  // A browser shows such a page too, so one stray byte does not stop the build of a whole site.
  const damagedAt = encoding === 'UTF-8' && validUtf8 ? -1 : html.indexOf('\ufffd');
  if (damagedAt >= 0) {
    warn?.(
      `${file}, line ${lineAt(html, damagedAt)}: this is not valid ${encoding}, the page's declared encoding, so words with such bytes cannot be found. Save it in that encoding, or mend its <meta charset>.`,
    );
  }
  return html;
}
