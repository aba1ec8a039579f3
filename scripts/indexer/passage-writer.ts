import { crc32 } from 'node:zlib';
import { narrowed } from '../../src/format/narrow-text.ts';
import { encodePageSummary, encodeSectionHead, type PassagePlace, STRIDE_MARK } from '../../src/format/passages.ts';
import type { SearchDocument } from './document.ts';
import { withoutControls } from './inverter.ts';
import type { ValueGroup } from './value-group.ts';

/** Values grow in steps, so that a site's keys stay within the free plan's daily writes and an edit rarely moves them. */
const SIZE_STEPS = [1 / 8, 1 / 6, 1 / 4, 1 / 3, 1 / 2, 3 / 4, 1];
const WANTED_VALUES = 520;
/** A piece runs this many strides into the next, so that a snippet that starts in it ends in it. */
const OVERLAP_STRIDES = 3;
const LONGEST_HEADING = 400;

interface Page {
  id: string;
  summary: string;
  heads: string[];
  texts: string[];
}

const storedHeading = (heading: string): string => withoutControls(heading.slice(0, LONGEST_HEADING));

/** Where the stride `count` strides after `from` starts, or the end. */
function afterStrides(text: string, from: number, count: number): number {
  let at = from;
  for (let left = count; left > 0 && at >= 0; left--) at = text.indexOf(STRIDE_MARK, at + 1);
  return at < 0 ? text.length : at;
}

export class PassageWriter {
  readonly starts: PassagePlace[] = [];
  private readonly group: ValueGroup;
  private readonly mostSize: number;
  private held: Page[] = [];
  private heldSize = 0;
  /** The usual size of a value, in code units. Pages are held until it is known. */
  private target = 0;
  private document = 0;
  private value = '';
  private lastId = '';

  constructor(group: ValueGroup, mostSize: number) {
    this.group = group;
    this.mostSize = mostSize;
  }

  add(document: SearchDocument, texts: string[]): void {
    const heads = document.sections.map(({ anchor, trail, heading }) =>
      encodeSectionHead({
        anchor: withoutControls(anchor),
        trail: trail.map(storedHeading),
        heading: storedHeading(heading),
      }),
    );
    const page = { id: document.id, summary: encodePageSummary(document), heads, texts };
    this.held.push(page);
    this.heldSize += sizeOf(page);
    if (this.heldSize > WANTED_VALUES * this.mostSize) this.writeHeld();
  }

  finish(): void {
    this.writeHeld();
    this.cut();
  }

  private writeHeld(): void {
    const step = SIZE_STEPS.find((share) => share * this.mostSize * WANTED_VALUES >= this.heldSize) ?? 1;
    this.target = step * this.mostSize;
    for (const page of this.held) this.write(page);
    this.held = [];
  }

  private write(page: Page): void {
    const size = sizeOf(page);
    const { target } = this;
    if (this.value.length > target / 3 && this.value.length + size > target * 1.5) this.cut();
    this.lastId = page.id;
    if (this.value === '') this.starts.push({ document: this.document, section: 0, stride: 0 });
    this.value += page.summary;
    this.writeSections(page, size);
    this.document++;
    // Whether a value ends here depends on the page and not on its number, so cuts fall back in step after a change.
    if (this.value.length > target / 2 && crc32(page.id) / 2 ** 32 < size / (target / 2)) this.cut();
  }

  private writeSections(page: Page, size: number): void {
    const pieceLimit = Math.max(this.target * 1.25, this.mostSize / 2, 2 * page.summary.length);
    const pieceSize = size / Math.ceil(size / pieceLimit);
    let room = size > pieceLimit ? pieceSize : Number.POSITIVE_INFINITY;
    const startPiece = (section: number, stride: number): void => {
      this.cut();
      this.starts.push({ document: this.document, section, stride });
      this.value = page.summary;
      room = pieceSize;
    };
    page.texts.forEach((text, section) => {
      if (room <= 0 && section > 0) startPiece(section, 0);
      let from = 0;
      for (let stride = 0; text.length - from > room + pieceSize / 4; ) {
        let end = from;
        do {
          end = afterStrides(text, end, 1);
          stride++;
        } while (end - from < room && end < text.length);
        if (end === text.length) break;
        this.value += page.heads[section] + text.slice(from, afterStrides(text, end, OVERLAP_STRIDES));
        startPiece(section, stride);
        from = end + 1;
      }
      this.value += page.heads[section] + text.slice(from);
      room -= page.heads[section].length + text.length - from;
    });
  }

  private cut(): void {
    if (this.value === '') return;
    this.group.store(Buffer.from(narrowed(this.value)), () => `The stored text and fields of "${this.lastId}"`);
    this.value = '';
  }
}

function sizeOf({ summary, heads, texts }: Page): number {
  return texts.reduce((size, text, section) => size + heads[section].length + text.length, summary.length);
}
