import { ByteReader } from '../format/bytes.ts';
import { PositionsReader } from '../format/positions.ts';
import type { PostingCursor } from '../format/postings/cursor.ts';

/** Numbers that outlive one page, so that reading the next allocates nothing. */
class Scratch {
  data = new Int32Array(1024);

  reserve(size: number): Int32Array {
    if (size > this.data.length) {
      const grown = new Int32Array(Math.ceil(size * 1.5));
      grown.set(this.data);
      this.data = grown;
    }
    return this.data;
  }
}

/** A run is the places of one list in one zone. */
export const Run = { zone: 0, zoneLength: 1, origin: 2, first: 3, count: 4, size: 5 } as const;

/**
 * Where some lists' terms lie on one page. Zones are laid end to end on one line as they are met, so that "this
 * starts where that ends" is a look-up in an array of marks, with nothing to sort or merge.
 */
class PagePlaces {
  readonly runs = new Scratch();
  /** Pairs of a place's start and end on the line. */
  readonly places = new Scratch();
  /** Where the next run will be. */
  runsEnd = 0;
  private placesEnd = 0;
  private lineLength = 0;
  /** By zone: where it starts on the line, or 0. */
  private readonly origins = new Scratch();
  private marks = new Uint8Array(4096);
  private markedLength = 0;
  private stamp = 0;
  private readonly reader = new PositionsReader(new ByteReader(this.marks));

  startPage(): void {
    for (let run = 0; run < this.runsEnd; run += Run.size) this.origins.data[this.runs.data[run + Run.zone]] = 0;
    this.runsEnd = this.placesEnd = 0;
    this.lineLength = 2;
  }

  /** Appends the runs of the document that the cursor is on. Without `withPlaces`, only their counts are known. */
  read(cursor: PostingCursor, withPlaces: boolean): void {
    const { reader } = this;
    reader.start(cursor.openPositions(reader.bytes));
    while (reader.nextZone()) {
      const { zone, count } = reader;
      const origins = this.origins.reserve(zone + 1);
      if (origins[zone] === 0) {
        origins[zone] = this.lineLength;
        this.lineLength += reader.zoneLength + 2;
      }
      const origin = origins[zone];
      const run = this.runsEnd;
      const runs = this.runs.reserve(run + Run.size);
      runs[run + Run.zone] = zone;
      runs[run + Run.zoneLength] = reader.zoneLength;
      runs[run + Run.origin] = origin;
      runs[run + Run.first] = this.placesEnd;
      runs[run + Run.count] = count;
      this.runsEnd += Run.size;
      if (!withPlaces) {
        reader.skipPlaces();
        continue;
      }
      let at = this.placesEnd;
      this.placesEnd += 2 * count;
      const places = this.places.reserve(this.placesEnd);
      for (; at < this.placesEnd; at += 2) {
        reader.nextPlace();
        places[at] = origin + reader.offset;
        places[at + 1] = origin + reader.offset + reader.span;
      }
    }
  }

  clearMarks(): void {
    if (this.marks.length < this.lineLength) this.marks = new Uint8Array(this.lineLength * 2);
    this.markedLength = Math.max(this.markedLength, this.lineLength);
    if (++this.stamp < 256) return;
    this.marks.fill(0, 0, this.markedLength);
    this.markedLength = this.lineLength;
    this.stamp = 1;
  }

  mark(at: number): void {
    this.marks[at] = this.stamp;
  }

  isMarked(at: number): boolean {
    return this.marks[at] === this.stamp;
  }
}

/** Ranking never waits, so one page at a time is in hand. */
export const page = new PagePlaces();
