import type { HtmlSource } from './html-source.ts';
import { NameCache } from './name-cache.ts';

export enum Token {
  end,
  text,
  startTag,
  endTag,
}

/** What took in the rest of the page because it is never closed, and the byte at which it starts. */
export interface Unclosed {
  what: string;
  at: number;
}

enum Byte {
  bang = 0x21,
  quote = 0x22,
  apostrophe = 0x27,
  slash = 0x2f,
  less = 0x3c,
  equals = 0x3d,
  greater = 0x3e,
  question = 0x3f,
}

/** Bits that tell what a byte is, and what it ends. */
enum Kind {
  letter = 1,
  space = 2,
  tagNameEnd = 4,
  attributeNameEnd = 8,
  bareValueEnd = 16,
  betweenAttributes = 32,
}

const KINDS = Uint8Array.from({ length: 256 }, (_, byte) => {
  const kindIf = (pattern: RegExp, kind: Kind): number => (pattern.test(String.fromCharCode(byte)) ? kind : 0);
  return (
    kindIf(/[A-Za-z]/, Kind.letter) |
    kindIf(/[ \t\n\f\r]/, Kind.space) |
    kindIf(/[ \t\n\f\r/>]/, Kind.tagNameEnd) |
    kindIf(/[ \t\n\f\r/>=]/, Kind.attributeNameEnd) |
    kindIf(/[ \t\n\f\r>]/, Kind.bareValueEnd) |
    kindIf(/[ \t\n\f\r/]/, Kind.betweenAttributes)
  );
});

/** Elements that hold no markup, and what ends each. */
const RAW_TEXT_ENDS = new Map(
  ['script', 'style', 'title', 'textarea', 'xmp', 'iframe', 'noembed', 'noframes'].map((name) => [
    name,
    new RegExp(`</${name}[ \\t\\n\\f\\r/>]`, 'gi'),
  ]),
).set('plaintext', /$/g);

/** Comments, CDATA, and whatever else starts like a tag and is none. */
const IGNORED = /<!--(?:-?>|.*?--!?>)|<!\[CDATA\[.*?\]\]>|<(?!!--|!\[CDATA\[)[^>]*>/sy;

const names = new NameCache((name) => name.toLowerCase());

/**
 * Cuts a page into tags and text, as a browser does. A tokenizer of strings would need the whole page decoded, could
 * not pass over a sidebar, and took a third of the time to read a site.
 */
export class Tokenizer {
  /** The next byte to read. Moving it on passes over part of the page. */
  at = 0;
  /** Where the token starts. It ends at `at`. */
  start = 0;
  name = '';
  selfClosing = false;
  attribute = '';
  valueStart = 0;
  valueEnd = 0;
  unclosed: Unclosed | undefined = undefined;
  private readonly source: HtmlSource;
  private readonly bytes: Buffer;
  private rawTextEnd: RegExp | undefined = undefined;

  constructor(source: HtmlSource) {
    this.source = source;
    this.bytes = source.bytes;
  }

  /** After a start tag, call `nextAttribute` until it gives false. */
  next(): Token {
    const { bytes } = this;
    if (this.rawTextEnd && this.readRawText(this.rawTextEnd)) return Token.text;
    while (this.at < bytes.length) {
      const start = this.at;
      this.start = start;
      const second = bytes[start] === Byte.less ? this.byteAt(start + 1) : 0;
      if (KINDS[second] & Kind.letter) {
        this.name = this.readName(start + 1, Kind.tagNameEnd);
        return Token.startTag;
      }
      if (second === Byte.slash && KINDS[this.byteAt(start + 2)] & Kind.letter) {
        this.name = this.readName(start + 2, Kind.tagNameEnd);
        this.at = this.find(Byte.greater, this.at) + 1;
        return Token.endTag;
      }
      if (second !== Byte.slash && second !== Byte.bang && second !== Byte.question) {
        this.at = this.find(Byte.less, start + 1);
        return Token.text;
      }
      IGNORED.lastIndex = start;
      if (IGNORED.test(this.source.raw)) this.at = IGNORED.lastIndex;
      else this.endInside('comment');
    }
    return Token.end;
  }

  nextAttribute(): boolean {
    const { bytes } = this;
    const start = this.pass(Kind.betweenAttributes, this.at);
    if (start >= bytes.length) {
      this.endInside('tag');
      return false;
    }
    if (bytes[start] === Byte.greater) {
      this.selfClosing = start > this.at && bytes[start - 1] === Byte.slash;
      this.rawTextEnd = this.selfClosing || this.name.length < 3 ? undefined : RAW_TEXT_ENDS.get(this.name);
      this.at = start + 1;
      return false;
    }
    this.attribute = this.readName(start, Kind.attributeNameEnd);
    this.valueStart = this.valueEnd = 0;
    const sign = this.pass(Kind.space, this.at);
    if (this.byteAt(sign) === Byte.equals) this.readValue(this.pass(Kind.space, sign + 1));
    return true;
  }

  private readName(start: number, endKind: Kind): string {
    this.at = this.findKind(endKind, start + 1);
    return names.read(this.source, start, this.at);
  }

  private readValue(start: number): void {
    const first = this.byteAt(start);
    const quotes = first === Byte.quote || first === Byte.apostrophe ? 1 : 0;
    this.valueStart = start + quotes;
    this.valueEnd = quotes ? this.find(first, start + 1) : this.findKind(Kind.bareValueEnd, start);
    this.at = this.valueEnd + quotes;
    if (this.at > this.bytes.length) this.endInside("attribute's quote");
  }

  /** Tells whether there is any. */
  private readRawText(end: RegExp): boolean {
    const start = this.at;
    this.rawTextEnd = undefined;
    end.lastIndex = start;
    const match = end.exec(this.source.raw);
    if (match) this.at = match.index;
    else this.endInside(`<${this.name}>`);
    this.start = start;
    return this.at > start;
  }

  private endInside(what: string): void {
    this.unclosed ??= { what, at: this.start };
    this.at = this.bytes.length;
  }

  private byteAt(at: number): number {
    return at < this.bytes.length ? this.bytes[at] : 0;
  }

  private find(byte: number, from: number): number {
    const { bytes } = this;
    let at = from;
    while (at < bytes.length && bytes[at] !== byte) at++;
    return at;
  }

  private findKind(kind: Kind, from: number): number {
    const { bytes } = this;
    let at = from;
    while (at < bytes.length && (KINDS[bytes[at]] & kind) === 0) at++;
    return at;
  }

  private pass(kind: Kind, from: number): number {
    const { bytes } = this;
    let at = from;
    while (at < bytes.length && (KINDS[bytes[at]] & kind) !== 0) at++;
    return at;
  }
}
