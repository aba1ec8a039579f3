import type { ByteReader, ByteWriter } from './bytes.ts';

/*
 * Where a term lies in one document. A document is a row of zones: one for each extra field, then the heading and
 * the text of each section, where the first section's heading is the title. For each zone that has the term:
 *
 *   varint zone gap × 4 + 2 if spans follow + 1 if a count follows | varint the zone's length | varint count − 2
 *   | for each place: varint offset gap, varint span
 *
 * A span is the number of positions that the token covers, and is 1 where none is stored.
 */
const HAS_COUNT = 1;
const HAS_SPANS = 2;

export const headingZone = (section: number, extraFields: number): number => extraFields + 2 * section;
export const textZone = (section: number, extraFields: number): number => extraFields + 2 * section + 1;

export interface ZonePlaces {
  zone: number;
  zoneLength: number;
  count: number;
  offsets: ArrayLike<number>;
  spans: ArrayLike<number>;
}

export function writeZone(writer: ByteWriter, previousZone: number, places: ZonePlaces): void {
  const { count, offsets, spans } = places;
  let flags = count > 1 ? HAS_COUNT : 0;
  for (let i = 0; i < count; i++) if (spans[i] !== 1) flags |= HAS_SPANS;
  writer.varint((places.zone - previousZone) * 4 + flags);
  writer.varint(places.zoneLength);
  if (count > 1) writer.varint(count - 2);
  for (let i = 0, previous = 0; i < count; previous = offsets[i++]) {
    writer.varint(offsets[i] - previous);
    if (flags & HAS_SPANS) writer.varint(spans[i]);
  }
}

/** Reads zone by zone: `nextZone`, then `nextPlace` `count` times or `skipPlaces`. */
export class PositionsReader {
  zone = 0;
  zoneLength = 0;
  count = 0;
  offset = 0;
  span = 1;
  readonly bytes: ByteReader;
  private end = 0;
  private hasSpans = false;

  constructor(bytes: ByteReader) {
    this.bytes = bytes;
  }

  /** Starts on the positions from where `bytes` stands up to `end`. */
  start(end: number): void {
    this.end = end;
    this.zone = 0;
  }

  nextZone(): boolean {
    const { bytes } = this;
    if (bytes.at >= this.end) return false;
    const head = bytes.varint();
    this.zone += head >>> 2;
    this.zoneLength = bytes.varint();
    this.count = head & HAS_COUNT ? bytes.varint() + 2 : 1;
    this.hasSpans = (head & HAS_SPANS) !== 0;
    this.offset = 0;
    return true;
  }

  nextPlace(): void {
    this.offset += this.bytes.varint();
    this.span = this.hasSpans ? this.bytes.varint() : 1;
  }

  skipPlaces(): void {
    const { data } = this.bytes;
    let { at } = this.bytes;
    for (let left = this.hasSpans ? 2 * this.count : this.count; left > 0; at++) left -= 1 - (data[at] >>> 7);
    this.bytes.at = at;
  }
}
