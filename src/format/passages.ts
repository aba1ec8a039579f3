import { ByteWriter } from './bytes.ts';
import { lastRange } from './dictionary.ts';
import { widened } from './narrow-text.ts';
import type { Json } from './settings.ts';

/*
 * What hits show, as text, because KV's bulk get reads nothing else. It is not compressed, because a slice of a
 * string costs next to nothing and inflating would be most of a query's time. A value holds whole pages, or a
 * piece of a long one, and no document numbers, so a new page leaves the other values alone.
 *
 *   page:     FF, its summary as JSON, its sections
 *   section:  LF, anchor, TAB, each heading of the trail and TAB, heading, CR, text
 *
 * In the text, a BS stands before every 16th position, so an offset from the postings leads straight to its words.
 * The manifest has three u32 for each value: the document, section and stride that it starts with.
 */
export const STRIDE = 16;
export const STRIDE_MARK = '\b';
const PAGE = '\f';
const SECTION = '\n';
const TEXT = '\r';
const HEADING = '\t';
const START_BYTES = 12;

export interface PageSummary {
  id: string;
  url: string;
  title: string;
  category?: string;
  meta?: Record<string, Json>;
}

export interface SectionHead {
  anchor: string;
  trail: string[];
  heading: string;
}

export interface PassagePlace {
  document: number;
  section: number;
  stride: number;
}

export function encodePageSummary({ id, url, title, category, meta }: PageSummary): string {
  return PAGE + JSON.stringify([id, url, title, category ?? '', meta ?? {}]);
}

/** The section's text follows this. */
export function encodeSectionHead({ anchor, trail, heading }: SectionHead): string {
  return SECTION + [anchor, ...trail, heading].join(HEADING) + TEXT;
}

export function encodePassageStarts(starts: PassagePlace[]): Uint8Array {
  const writer = new ByteWriter();
  for (const { document, section, stride } of starts) {
    for (const number of [document, section, stride]) writer.uint(number, 4);
  }
  return writer.take();
}

/** Finds the value that holds a place. Passage values come first in the manifest, so its number is its place here. */
export class PassageDirectory {
  readonly count: number;
  private readonly view: DataView;

  constructor(view: DataView) {
    this.view = view;
    this.count = view.byteLength / START_BYTES;
  }

  valueFor(document: number, section: number, stride: number): number {
    return lastRange(this.count, (value) => {
      const order =
        this.number(value, 0) - document || this.number(value, 1) - section || this.number(value, 2) - stride;
      return order <= 0;
    });
  }

  startOf(value: number): PassagePlace {
    return { document: this.number(value, 0), section: this.number(value, 1), stride: this.number(value, 2) };
  }

  private number(value: number, column: number): number {
    return this.view.getInt32(value * START_BYTES + column * 4, true);
  }
}

/** A page, or the piece of it that one value holds. Sections and strides count from the piece's first. */
export class StoredPage {
  readonly summary: PageSummary;
  private readonly text: string;
  private sectionStarts: number[] | undefined;

  constructor(text: string) {
    const [id, url, title, category, meta] = JSON.parse(widened(text.slice(1, text.indexOf(SECTION))));
    this.summary = { id, url, title, category, meta };
    this.text = text;
  }

  get sectionCount(): number {
    return this.starts().length - 1;
  }

  head(section: number): SectionHead {
    const start = this.starts()[section] + 1;
    const head = widened(this.text.slice(start, this.text.indexOf(TEXT, start)));
    let tab = head.indexOf(HEADING);
    const anchor = head.slice(0, tab);
    const trail: string[] = [];
    for (let next = head.indexOf(HEADING, tab + 1); next >= 0; tab = next, next = head.indexOf(HEADING, tab + 1)) {
      trail.push(head.slice(tab + 1, next));
    }
    return { anchor, trail, heading: head.slice(tab + 1) };
  }

  /** With its stride marks, and not yet `widened`. */
  sectionText(section: number): string {
    return this.text.slice(this.text.indexOf(TEXT, this.starts()[section]) + 1, this.starts()[section + 1]);
  }

  private starts(): number[] {
    this.sectionStarts ??= placesOf(SECTION, this.text);
    return this.sectionStarts;
  }
}

/** Where each mark lies, and then the end. */
function placesOf(mark: string, text: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) places.push(at);
  places.push(text.length);
  return places;
}

export class PassageValue {
  private readonly text: string;
  private readonly pageStarts: number[];
  private readonly pages: StoredPage[] = [];

  constructor(text: string) {
    this.text = text;
    this.pageStarts = placesOf(PAGE, text);
  }

  get pageCount(): number {
    return this.pageStarts.length - 1;
  }

  page(index: number): StoredPage {
    this.pages[index] ??= new StoredPage(this.text.slice(this.pageStarts[index], this.pageStarts[index + 1]));
    return this.pages[index];
  }
}
