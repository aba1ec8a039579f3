/** A seeded xorshift generator. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  }

  /** A whole number from 0 to `bound - 1`. */
  below(bound: number) {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return Math.floor(((Math.imul(this.state, 0x2c1b3c6d) >>> 0) / 2 ** 32) * bound);
  }

  chance(probability: number) {
    return this.below(1000) < probability * 1000;
  }

  pick<Item>(items: readonly Item[]) {
    return items[this.below(items.length)];
  }

  /** Up to `most`, and often at either end, where races are. */
  delay(most: number) {
    return this.pick([0, this.below(most), most]);
  }
}
