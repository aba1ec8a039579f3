export interface Ranked {
  document: number;
  /** What it is ranked by: its score, or its place in a sort. */
  key: number;
  score: number;
}

export const byRank = (a: Ranked, b: Ranked): number => b.key - a.key || a.document - b.document;

const isWorse = (a: Ranked, b: Ranked): boolean => a.key < b.key || (a.key === b.key && a.document > b.document);

/** A min-heap of the best K. Documents must be offered in order, and ties go to the earlier. */
export class TopK {
  /** A key must exceed this to get in. */
  threshold = Number.NEGATIVE_INFINITY;
  private readonly heap: Ranked[] = [];
  private readonly size: number;

  constructor(size: number) {
    this.size = size;
  }

  offer(document: number, key: number, score = key): void {
    if (key <= this.threshold || this.size === 0) return;
    const { heap } = this;
    const entry = { document, key, score };
    let at = 0;
    if (heap.length < this.size) {
      for (at = heap.length; at > 0 && isWorse(entry, heap[(at - 1) >> 1]); at = (at - 1) >> 1) {
        heap[at] = heap[(at - 1) >> 1];
      }
    } else {
      for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
        if (child + 1 < heap.length && isWorse(heap[child + 1], heap[child])) child++;
        if (!isWorse(heap[child], entry)) break;
        heap[at] = heap[child];
      }
    }
    heap[at] = entry;
    if (heap.length === this.size) this.threshold = heap[0].key;
  }

  /** Best first. The heap is spent afterwards. */
  ranked(): Ranked[] {
    return this.heap.sort(byRank);
  }
}
