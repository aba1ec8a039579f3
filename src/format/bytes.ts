const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const toUtf8 = (text: string): Uint8Array => encoder.encode(text);
export const fromUtf8 = (bytes: Uint8Array): string => decoder.decode(bytes);
export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Seven bits to a byte, lowest first, for values below 2^31. Returns where it ends. */
export function putVarint(data: Uint8Array, start: number, value: number): number {
  let at = start;
  let rest = value;
  for (; rest > 127; rest >>>= 7) data[at++] = rest | 128;
  data[at] = rest;
  return at + 1;
}

/** A growing buffer of little-endian numbers. */
export class ByteWriter {
  data = new Uint8Array(256);
  length = 0;

  reserve(count: number): void {
    if (this.length + count <= this.data.length) return;
    const grown = new Uint8Array(Math.max(this.data.length * 2, this.length + count));
    grown.set(this.data);
    this.data = grown;
  }

  uint(value: number, byteCount: number): void {
    this.reserve(byteCount);
    for (let i = 0; i < byteCount; i++) this.data[this.length++] = value >>> (8 * i);
  }

  varint(value: number): void {
    this.reserve(5);
    this.length = putVarint(this.data, this.length, value);
  }

  bytes(source: Uint8Array, start = 0, end = source.length): void {
    this.reserve(end - start);
    // Most copies are a few bytes, where making a subarray costs more than the copy.
    if (end - start > 64) this.data.set(source.subarray(start, end), this.length);
    else for (let from = start, to = this.length; from < end; from++, to++) this.data[to] = source[from];
    this.length += end - start;
  }

  /** Bytes after their count. */
  blob(source: Uint8Array): void {
    this.varint(source.length);
    this.bytes(source);
  }

  /** UTF-16 code units as varints after their count, so stored text sorts as JavaScript strings do. */
  units(text: string, start = 0): void {
    this.varint(text.length - start);
    for (let i = start; i < text.length; i++) this.varint(text.charCodeAt(i));
  }

  /** Hands over a copy of what was written, and starts again. */
  take(): Uint8Array {
    const written = this.data.slice(0, this.length);
    this.length = 0;
    return written;
  }
}

export class ByteReader {
  data: Uint8Array;
  at: number;

  constructor(data: Uint8Array, at = 0) {
    this.data = data;
    this.at = at;
  }

  varint(): number {
    let byte = this.data[this.at++];
    let value = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) {
      byte = this.data[this.at++];
      value |= (byte & 127) << shift;
    }
    return value;
  }

  blob(): Uint8Array {
    const length = this.varint();
    this.at += length;
    return this.data.subarray(this.at - length, this.at);
  }

  units(): string {
    let text = '';
    for (let count = this.varint(); count > 0; count--) text += String.fromCharCode(this.varint());
    return text;
  }
}
