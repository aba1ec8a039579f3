import { closeSync, fstatSync, openSync, read, readFileSync, readSync } from 'node:fs';
import { promisify } from 'node:util';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { UserError } from '../user-error.ts';

export const MAX_PAGE_BYTES = 32 * 1024 * 1024;
const CHUNK_BYTES = 1 << 18;
const MAX_READ_AHEAD_BYTES = 1 << 20;
const readInto = promisify(read);

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

export function unreadable(file: string, error: unknown): UserError {
  const { code, message } = error as NodeJS.ErrnoException;
  return new UserError(`Cannot read ${file}: ${code === 'ENOENT' ? 'there is no such file or folder' : message}.`);
}

export function readBytes(file: string): Buffer {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    if (fstatSync(descriptor).size <= MAX_PAGE_BYTES) return readFileSync(descriptor);
  } catch (error) {
    throw unreadable(file, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
  throw new UserError(`${file} is over the limit of 32 MB for one page. Split it, or list it under "exclude".`);
}

/**
 * Reads a small file while this thread does other work, as a disk that is not cached answers slower than pages are
 * parsed. It gives nothing at any trouble, and leaves that to `readBytes`. `readFile` would need four turns of the loop.
 */
export async function readAhead(file: string): Promise<Buffer | undefined> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    const { size } = fstatSync(descriptor);
    if (size > MAX_READ_AHEAD_BYTES) return undefined;
    const { buffer, bytesRead } = await readInto(descriptor, Buffer.allocUnsafe(size), 0, size, 0);
    return bytesRead === size ? buffer : undefined;
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Names the line of the first character that `bytes` cannot hold in `encoding`. */
function undecodable(file: string, bytes: Uint8Array, encoding: string, advice: string): UserError {
  const text = new TextDecoder(encoding).decode(bytes);
  const line = lineAt(text, Math.max(text.indexOf('\ufffd'), 0));
  return new UserError(`${file}, line ${line}: this is not valid ${encoding.toUpperCase()} text. ${advice}`);
}

function refuseBinary(file: string, start: string): void {
  const at = start.slice(0, 1024).indexOf('\0');
  if (at < 0) return;
  throw new UserError(
    `${file}, line ${lineAt(start, at)}: this is not text, as it holds a zero byte. Save it as UTF-8.`,
  );
}

/** The text of a UTF-8 file, or of a UTF-16 one with a byte order mark. */
export function readText(file: string): string {
  const bytes = readBytes(file);
  const encoding = getBOMEncoding(bytes) ?? 'utf-8';
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw undecodable(file, bytes, encoding, 'Save the file as UTF-8.');
  }
  refuseBinary(file, text);
  return text;
}

function* byteChunks(file: string): Generator<Buffer> {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } catch (error) {
    throw unreadable(file, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** The text of a catalog of any size, piece by piece, with `\n` for every kind of line end. */
export function* textChunks(file: string, encoding = 'utf-8'): Generator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let line = 1;
  let afterReturn = false;
  const decode = (bytes?: Buffer): string => {
    const label = decoder?.encoding ?? (bytes && getBOMEncoding(bytes)) ?? encoding;
    try {
      decoder ??= new TextDecoder(label, { fatal: true });
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      if (!decoder) throw new UserError(`"catalog.encoding" is "${label}", which is not an encoding.`);
      const text = new TextDecoder(label).decode(bytes).replace(/^\ufffd+/, '');
      throw new UserError(
        `${file}, line ${line - 1 + lineAt(text, text.indexOf('\ufffd'))}: this is not valid ${label.toUpperCase()} text. ` +
          'Save the file as UTF-8, or name its encoding in "catalog.encoding", such as windows-1252.',
      );
    }
  };
  for (const bytes of byteChunks(file)) {
    const raw = decode(bytes);
    const text = (afterReturn && raw.startsWith('\n') ? raw.slice(1) : raw).replace(/\r\n?/g, '\n');
    if (line === 1) refuseBinary(file, text);
    afterReturn = raw.endsWith('\r');
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) line++;
    yield text;
  }
  decode();
}
