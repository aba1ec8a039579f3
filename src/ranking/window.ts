import { DocumentSet } from './document-set.ts';

/** Documents are scored this many at a time: few enough for tight bounds and for scratch arrays that stay in cache. */
export const WINDOW = 512;

/** Scores for one window. A slot is a document's place in it. */
export class WindowScores {
  readonly slots = new DocumentSet(WINDOW);
  /** Stale outside `slots`. */
  readonly scores = new Float64Array(WINDOW);

  add(slot: number, score: number): void {
    const { words } = this.slots;
    const word = words[slot >> 5];
    // A stale score is multiplied away, because a branch here would be mispredicted half the time.
    this.scores[slot] = this.scores[slot] * ((word >> slot) & 1) + score;
    words[slot >> 5] = word | (1 << slot);
  }
}
