import { ByteReader, type ByteWriter, putVarint } from '../../src/format/bytes.ts';
import { IntList } from './int-list.ts';

const PAGE_BYTES = 2 ** 23;
const FIRST_SLICE = 24;
const LARGEST_SLICE = 8192;
/** A slice ends in a 0 and the page and offset of the next, as varints. */
const LINK_BYTES = 8;

export const PREFETCHED_TERMS = 128;

enum State {
  firstPage = 0,
  firstAt = 1,
  page = 2,
  at = 3,
  end = 4,
  slice = 5,
  lastDocument = 6,
  size = 8,
}

function putBytes(page: Uint8Array, at: number, { data, length }: ByteWriter): number {
  for (let i = 0; i < length; i++) page[at + i] = data[i];
  return at + length;
}

/**
 * Each term's entries, one for each document, in a chain of growing slices of large pages. Memory stays near the
 * size of the finished index, with no object for a term.
 */
export class PostingLog {
  private readonly pages: Uint8Array[] = [new Uint8Array(PAGE_BYTES)];
  private free = 0;
  private readonly states = new IntList();
  /** After `next` returns a document, this stands at its entry, which the caller must read to its end. */
  readonly reader = new ByteReader(this.pages[0]);
  /** What `prefetch` read, kept so that the compiler leaves its reads in. */
  fetched = 0;
  private readDocument = 0;
  private lastToRead = 0;

  /** Call before a term is used. */
  reserve(termCount: number): void {
    this.states.reserve(termCount * State.size);
  }

  /** Brings the ends of these terms' chains into the processor's cache. In so tight a loop, the waits overlap. */
  prefetch(terms: Int32Array, from: number, to: number): void {
    const { pages } = this;
    const states = this.states.data;
    let fetched = 0;
    for (let i = from; i < to; i++) fetched ^= states[terms[i] * State.size + State.at];
    for (let i = from; i < to; i++) {
      const state = terms[i] * State.size;
      fetched ^= pages[states[state + State.page]][states[state + State.at]];
    }
    this.fetched = fetched;
  }

  /** The entry is `head` and then `rest`. */
  append(term: number, document: number, head: ByteWriter, rest: ByteWriter): void {
    const state = term * State.size;
    const states = this.states.data;
    const needed = head.length + rest.length + 5;
    if (states[state + State.at] + needed > states[state + State.end]) this.addSlice(state, needed);
    const page = this.pages[states[state + State.page]];
    const at = putVarint(page, states[state + State.at], document + 1 - states[state + State.lastDocument]);
    states[state + State.at] = putBytes(page, putBytes(page, at, head), rest);
    states[state + State.lastDocument] = document + 1;
  }

  has(term: number): boolean {
    return this.states.data[term * State.size + State.lastDocument] > 0;
  }

  /** Starts reading a term's entries. */
  open(term: number): void {
    const state = term * State.size;
    this.reader.data = this.pages[this.states.data[state + State.firstPage]];
    this.reader.at = this.states.data[state + State.firstAt];
    this.readDocument = 0;
    this.lastToRead = this.states.data[state + State.lastDocument];
  }

  /** The next document, or -1. */
  next(): number {
    if (this.readDocument === this.lastToRead) return -1;
    const { reader } = this;
    let gap = reader.varint();
    if (gap === 0) {
      const page = this.pages[reader.varint()];
      reader.at = reader.varint();
      reader.data = page;
      gap = reader.varint();
    }
    this.readDocument += gap;
    return this.readDocument - 1;
  }

  private addSlice(state: number, needed: number): void {
    const states = this.states.data;
    const previous = states[state + State.slice];
    const grown = previous === 0 ? FIRST_SLICE : Math.min(previous + (previous >> 1), LARGEST_SLICE);
    const size = Math.max(grown, needed + LINK_BYTES);
    if (this.free + size > PAGE_BYTES) {
      this.pages.push(new Uint8Array(Math.max(PAGE_BYTES, size)));
      this.free = 0;
    }
    const page = this.pages.length - 1;
    if (previous === 0) {
      states[state + State.firstPage] = page;
      states[state + State.firstAt] = this.free;
    } else {
      const old = this.pages[states[state + State.page]];
      putVarint(old, putVarint(old, putVarint(old, states[state + State.at], 0), page), this.free);
    }
    states[state + State.page] = page;
    states[state + State.at] = this.free;
    states[state + State.end] = this.free + size - LINK_BYTES;
    states[state + State.slice] = size;
    this.free += size;
  }
}
