import { ByteReader, type ByteWriter } from './bytes.ts';
import type { Binary } from './postings/list.ts';

/*
 * Where a term lies in one document. A document is a row of zones: one for each extra field, then the heading and
 * the text of each section, where the first section's heading is the title. For each zone that has the term:
 *
 *   varint zone gap × 2 + 1 if a shape follows | varint the zone's length | shape | places
 *   shape:  varint count × 4 + 2 if gaps are wide + 1 if places have spans
 *   place:  offset gap, in a byte unless wide | u8 span
 *
 * With no shape there is one place, and it is wide if the zone is long. A span is the number of positions that the
 * token covers, and is 1 where none is stored. Places have a fixed size, so a zone is skipped without reading them.
 */
const HAS_SPANS = 1;
const WIDE = 2;
const NARROW_GAP = 255;

export const headingZone = (section: number, extraFields: number): number => extraFields + 2 * section;
export const textZone = (section: number, extraFields: number): number => extraFields + 2 * section + 1;
/** Past every zone. */
export const NO_ZONE = 2 ** 30 - 1;

const usualShape = (zoneLength: number): number => (zoneLength > NARROW_GAP ? 4 + WIDE : 4);
const gapBytes = (shape: number, zoneLength: number): number => (shape & WIDE ? (zoneLength > 0xffff ? 4 : 2) : 1);

export interface ZonePlaces {
  zone: number;
  zoneLength: number;
  count: number;
  offsets: ArrayLike<number>;
  spans: ArrayLike<number>;
}

export function writeZone(writer: ByteWriter, previousZone: number, places: ZonePlaces): void {
  const { count, offsets, spans, zoneLength } = places;
  let shape = count * 4;
  for (let i = 0, previous = 0; i < count; previous = offsets[i++]) {
    if (spans[i] !== 1) shape |= HAS_SPANS;
    if (offsets[i] - previous > NARROW_GAP) shape |= WIDE;
  }
  if (shape === 4) shape = usualShape(zoneLength);
  const isUsual = shape === usualShape(zoneLength);
  writer.varint((places.zone - previousZone) * 2 + (isUsual ? 0 : 1));
  writer.varint(zoneLength);
  if (!isUsual) writer.varint(shape);
  const width = gapBytes(shape, zoneLength);
  for (let i = 0, previous = 0; i < count; previous = offsets[i++]) {
    writer.uint(offsets[i] - previous, width);
    if (shape & HAS_SPANS) writer.uint(spans[i], 1);
  }
}

/** Stands on one zone of one document's positions at a time. */
export class PositionsReader extends ByteReader {
  /** `NO_ZONE` after the last. */
  zone = 0;
  zoneLength = 0;
  count = 0;
  /** For a caller that reads several lists, to tell them apart. */
  list = 0;
  readonly end: number;
  private readonly start: number;
  private readonly view: DataView;
  private placesAt = 0;
  private placeBytes = 0;
  private gapMask = 0;
  private hasSpans = false;

  constructor(value: Binary, start: number, end: number) {
    super(value.bytes, start);
    this.view = value.view;
    this.start = start;
    this.end = end;
  }

  /** Moves to the first zone. */
  rewind(): void {
    this.at = this.start;
    this.zone = 0;
    this.nextZone();
  }

  nextZone(): void {
    if (this.at >= this.end) {
      this.zone = NO_ZONE;
      return;
    }
    const head = this.varint();
    const zoneLength = this.varint();
    const shape = head & 1 ? this.varint() : usualShape(zoneLength);
    const width = gapBytes(shape, zoneLength);
    this.zone += head >> 1;
    this.zoneLength = zoneLength;
    this.count = shape >> 2;
    this.hasSpans = (shape & HAS_SPANS) !== 0;
    this.gapMask = width === 4 ? -1 : (1 << (8 * width)) - 1;
    this.placeBytes = width + (shape & HAS_SPANS);
    this.placesAt = this.at;
    this.at += this.count * this.placeBytes;
  }

  /** How far a place is from the one before, or from the zone's start. */
  gap(place: number): number {
    return this.view.getInt32(this.placesAt + place * this.placeBytes, true) & this.gapMask;
  }

  span(place: number): number {
    return this.hasSpans ? this.data[this.placesAt + (place + 1) * this.placeBytes - 1] : 1;
  }
}
