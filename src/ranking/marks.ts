import type { PositionsReader } from '../format/positions.ts';

/** A set of small numbers that is emptied at no cost. */
class Marks {
  private stamps = new Uint8Array(4096);
  private used = 0;
  private stamp = 0;

  /** Empties it, and makes room for numbers up to `greatest`. */
  clear(greatest: number): void {
    if (this.stamps.length <= greatest) this.stamps = new Uint8Array(2 * greatest);
    if (++this.stamp === 256) {
      this.stamps.fill(0, 0, this.used);
      this.used = 0;
      this.stamp = 1;
    }
    this.used = Math.max(this.used, greatest + 1);
  }

  add(number: number): void {
    this.stamps[number] = this.stamp;
  }

  has(number: number): boolean {
    return this.stamps[number] === this.stamp;
  }

  /** Adds the offsets at which a word would follow the zone's places, if it overlaps them by `overlap`. */
  addEnds(places: PositionsReader, overlap: number): void {
    for (let i = 0, offset = 0; i < places.count; i++) {
      offset += places.gap(i);
      this.add(offset + places.span(i) - overlap);
    }
  }

  /** Leaves just the offsets at which a word would follow `ends`. */
  replace(greatest: number, ends: number[], overlap: number): void {
    this.clear(greatest);
    for (const end of ends) this.add(end - overlap);
  }

  /** Appends to `ends` where each place that starts at a mark ends. */
  follow(places: PositionsReader, ends: number[]): void {
    for (let i = 0, offset = 0; i < places.count; i++) {
      offset += places.gap(i);
      if (this.has(offset)) ends.push(offset + places.span(i));
    }
  }

  countStarts(places: PositionsReader): number {
    let count = 0;
    for (let i = 0, offset = 0; i < places.count; i++) {
      offset += places.gap(i);
      if (this.has(offset)) count++;
    }
    return count;
  }
}

// Ranking never waits, so one zone at a time is in hand.
/** Makes "this starts where that ends" a look-up, with nothing to sort or merge. */
export const offsetMarks = new Marks();
export const strideMarks = new Marks();
