import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js';
import { getEncoding } from 'encoding-sniffer/sniffer';
import { UserError } from '../../user-error.ts';
import { lineAt, readBytes } from '../text-file.ts';
import { HtmlSource } from './html-source.ts';

const UTF8_BOM_BYTES = 3;

function encodingOf(bytes: Buffer, validUtf8: boolean): string {
  // Browsers heed a declaration that comes late, too.
  return getEncoding(
    bytes,
    validUtf8 ? { defaultEncoding: 'UTF-8' } : { defaultEncoding: 'windows-1252', maxBytes: 2 ** 16 },
  );
}

/** A page, read in the encoding that a browser would choose for it. */
export function readHtml(file: string, bytes = readBytes(file), warn?: (warning: string) => void): HtmlSource {
  const validUtf8 = isUtf8(bytes);
  const encoding = encodingOf(bytes, validUtf8);
  const isReady = encoding === 'UTF-8' && validUtf8;
  const source = isReady
    ? new HtmlSource(getBOMEncoding(bytes) ? bytes.subarray(UTF8_BOM_BYTES) : bytes)
    : HtmlSource.of(legacyHookDecode(bytes, encoding));
  const binaryAt = source.raw.slice(0, 1024).indexOf('\0');
  if (binaryAt >= 0) {
    throw new UserError(
      `${file}, line ${lineAt(source.raw, binaryAt)}: this is not HTML, as it holds a zero byte. Save it as UTF-8, or list it under "exclude".`,
    );
  }
  // A browser shows such a page too, so one stray byte does not stop the build of a whole site.
  const damagedAt = isReady ? -1 : source.bytes.indexOf('\ufffd');
  if (damagedAt >= 0) {
    warn?.(
      `${file}, line ${lineAt(source.raw, damagedAt)}: this is not valid ${encoding}, the page's declared encoding, so words with such bytes cannot be found. Save it in that encoding, or mend its <meta charset>.`,
    );
  }
  return source;
}
