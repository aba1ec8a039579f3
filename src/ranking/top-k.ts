export interface Ranked {
  document: number;
  /** What it is ranked by: its score, or its place in a sort. */
  key: number;
  score: number;
}

export const byRank = (a: Ranked, b: Ranked): number => b.key - a.key || a.document - b.document;

/** A min-heap of the best K. Documents must be offered in order, and ties go to the earlier. */
export class TopK {
  /** A key must exceed this to get in. */
  threshold = Number.NEGATIVE_INFINITY;
  // Arrays of plain numbers, so that an entry that is pushed out again has allocated nothing.
  private readonly documents: number[] = [];
  private readonly keys: number[] = [];
  private readonly scores: number[] = [];
  private readonly size: number;

  constructor(size: number) {
    this.size = size;
  }

  offer(document: number, key: number, score = key): void {
    if (key <= this.threshold || this.size === 0) return;
    const { keys } = this;
    if (keys.length === this.size) {
      this.sink(this.size, document, key, score);
    } else {
      let at = keys.length;
      for (let parent = (at - 1) >> 1; at > 0 && key <= keys[parent]; at = parent, parent = (at - 1) >> 1) {
        this.put(at, this.documents[parent], keys[parent], this.scores[parent]);
      }
      this.put(at, document, key, score);
    }
    if (keys.length === this.size) this.threshold = keys[0];
  }

  /** Best first. The heap is spent afterwards. */
  ranked(): Ranked[] {
    const { documents, keys, scores } = this;
    const ranked: Ranked[] = [];
    for (let last = keys.length - 1; last >= 0; last--) {
      ranked.push({ document: documents[0], key: keys[0], score: scores[0] });
      this.sink(last, documents[last], keys[last], scores[last]);
    }
    return ranked.reverse();
  }

  /** Puts an entry in place of the worst of the first `count`. */
  private sink(count: number, document: number, key: number, score: number): void {
    const { documents, keys } = this;
    let at = 0;
    for (let child = 1; child < count; at = child, child = 2 * at + 1) {
      if (child + 1 < count && this.isWorse(child + 1, documents[child], keys[child])) child++;
      if (!this.isWorse(child, document, key)) break;
      this.put(at, documents[child], keys[child], this.scores[child]);
    }
    this.put(at, document, key, score);
  }

  private isWorse(at: number, document: number, key: number): boolean {
    return this.keys[at] < key || (this.keys[at] === key && this.documents[at] > document);
  }

  private put(at: number, document: number, key: number, score: number): void {
    this.documents[at] = document;
    this.keys[at] = key;
    this.scores[at] = score;
  }
}
