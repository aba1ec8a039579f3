import { END } from '../format/postings/cursor.ts';
import type { Collector } from './collector.ts';
import { DocumentSet } from './document-set.ts';
import { GroupScorer } from './group-scorer.ts';
import type { Group } from './terms.ts';
import { WINDOW, WindowScores } from './window.ts';

/** Bounds are summed in another order than scores, so they get room for rounding. */
const ROUNDING = 1 + 1e-9;

const window = new WindowScores();
const allowedSlots = new DocumentSet(WINDOW);
const candidates = new DocumentSet(WINDOW);

/**
 * Block-max MaxScore. In each window, the trailing groups whose bounds together cannot beat the collector's
 * threshold find no documents of their own: they are read only for those that the leading groups found and that
 * can still get in. A common word is mostly in the body, where it is worth little, so the last of the leading groups
 * may find only the documents that have them elsewhere. The order of groups never changes, so equal documents get
 * equal sums.
 */
export function scoreDocuments(
  groups: Group[],
  documents: number,
  allowed: DocumentSet | undefined,
  collector: Collector,
): void {
  const scorers = groups.map((group) => new GroupScorer(group)).sort((a, b) => b.importance - a.importance);
  const count = scorers.length;
  const remaining = new Array<number>(count + 1).fill(0);
  const { slots, scores } = window;
  for (let from = 0; from < documents; from += WINDOW) {
    const wanted = allowed && allowedSlots.fill(true).intersect(allowed, from);
    if (wanted?.isEmpty()) continue;
    const threshold = collector.threshold();
    let leading = count;
    let whole = count;
    if (threshold >= 0) {
      for (let i = count - 1; i >= 0; i--) {
        remaining[i] = remaining[i + 1] + scorers[i].bound(from) * ROUNDING;
        if (remaining[i] <= threshold) leading = i;
      }
      whole = wholeGroups(scorers, leading, threshold - remaining[leading]);
      if (whole < count) collector.sawAll = false;
      if (leading === 0) continue;
    }
    slots.fill(false);
    for (let i = 0; i < whole; i++) scorers[i].add(from, wanted, window);
    if (whole < leading) {
      candidates.fill(false).unite(slots);
      for (let i = whole; i < leading; i++) scorers[i].scorers[0].findOutsideText(from, candidates);
      if (wanted) candidates.intersect(wanted);
      for (let i = whole; i < leading; i++) scorers[i].add(from, candidates, window);
    }
    for (let i = leading; i < count && dropBelow(threshold / ROUNDING - remaining[i]); i++) {
      scorers[i].add(from, slots, window);
    }
    for (let slot = slots.next(0); slot !== END; slot = slots.next(slot + 1)) {
      collector.collect(from + slot, scores[slot]);
    }
  }
}

/** How many of the leading groups must find all their documents. In the body, the others add up to at most `room`. */
function wholeGroups(scorers: GroupScorer[], leading: number, room: number): number {
  let whole = leading;
  for (let left = room; whole > 0; whole--) {
    const terms = scorers[whole - 1].scorers;
    left -= terms[0].textBound * ROUNDING;
    if (terms.length > 1 || left < 0) break;
  }
  return whole;
}

/** Tells whether any slot is left. */
function dropBelow(least: number): boolean {
  const { slots, scores } = window;
  let any = false;
  for (let slot = slots.next(0); slot !== END; slot = slots.next(slot + 1)) {
    if (scores[slot] < least) slots.delete(slot);
    else any = true;
  }
  return any;
}
