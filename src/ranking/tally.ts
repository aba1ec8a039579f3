/** Sums by small integer key, cleared in time that follows the keys used. Amounts must be above 0. */
export class Tally {
  sums = new Float64Array(256);
  /** A number that goes with each key. */
  notes = new Int32Array(256);
  readonly keys: number[] = [];
  size = 0;

  add(key: number, amount: number, note = 0): void {
    if (key >= this.sums.length) this.grow(key * 2);
    if (this.sums[key] === 0) this.keys[this.size++] = key;
    this.sums[key] += amount;
    this.notes[key] = note;
  }

  clear(): void {
    for (let i = 0; i < this.size; i++) this.sums[this.keys[i]] = 0;
    this.size = 0;
  }

  /** The key with the greatest sum, the least of equals, or -1. */
  best(): number {
    const { sums, keys } = this;
    let best = -1;
    let most = 0;
    for (let i = 0; i < this.size; i++) {
      const key = keys[i];
      if (sums[key] < most || (sums[key] === most && key > best)) continue;
      best = key;
      most = sums[key];
    }
    return best;
  }

  private grow(length: number): void {
    const { sums, notes } = this;
    this.sums = new Float64Array(length);
    this.notes = new Int32Array(length);
    this.sums.set(sums);
    this.notes.set(notes);
  }
}
