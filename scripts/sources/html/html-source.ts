/** A page as UTF-8. Its markup is read as bytes and only its text is decoded, which is far less than the whole. */
export class HtmlSource {
  readonly bytes: Buffer;
  /** One character for each byte, for patterns that look for ASCII. */
  readonly raw: string;

  constructor(bytes: Buffer, raw = bytes.toString('latin1')) {
    this.bytes = bytes;
    this.raw = raw;
  }

  static of(html: string): HtmlSource {
    return new HtmlSource(Buffer.from(html));
  }

  slice(start: number, end: number): HtmlSource {
    return new HtmlSource(this.bytes.subarray(start, end), this.raw.slice(start, end));
  }

  /** `decodeEntities` is applied only to text that has an ampersand. */
  text(start: number, end: number, decodeEntities?: (text: string) => string): string {
    const { bytes } = this;
    let bits = 0;
    let hasAmpersand = false;
    for (let at = start; at < end; at++) {
      bits |= bytes[at];
      if (bytes[at] === 0x26) hasAmpersand = true;
    }
    const text = bits < 0x80 ? this.raw.slice(start, end) : bytes.toString('utf8', start, end);
    return hasAmpersand && decodeEntities ? decodeEntities(text) : text;
  }
}
