import { END } from '../format/postings/cursor.ts';
import { DocumentSet } from './document-set.ts';
import { type Explanation, sum } from './explanation.ts';
import { TermScorer } from './term-scorer.ts';
import { type Group, worthOf } from './terms.ts';
import { WINDOW, WindowScores } from './window.ts';

const survivors = new DocumentSet(WINDOW);
const groupScores = new WindowScores();
const termScores = new WindowScores();

export class GroupScorer {
  /** Orders groups from the one that can add most. */
  readonly importance: number;
  readonly scorers: TermScorer[];
  private readonly within: DocumentSet | undefined;

  constructor(group: Group) {
    const { terms, within } = group;
    // The rarest term goes first, and the others are read only where it was found.
    this.scorers = (terms.length === 1 ? terms : terms.toSorted((a, b) => b.idf - a.idf)).map((t) => new TermScorer(t));
    this.within = within;
    this.importance = worthOf([group]);
  }

  bound(from: number): number {
    let total = 0;
    for (const scorer of this.scorers) {
      const bound = scorer.bound(from);
      if (bound === 0) return 0;
      total += bound;
    }
    return total;
  }

  add(from: number, wanted: DocumentSet | undefined, out: WindowScores): void {
    const { scorers, within } = this;
    if (scorers.length === 1 && !within) {
      scorers[0].add(from, wanted, out);
      return;
    }
    survivors.fill(true);
    if (wanted) survivors.intersect(wanted);
    if (within) survivors.intersect(within, from);
    groupScores.slots.fill(false);
    for (let i = 0; i < scorers.length && !survivors.isEmpty(); i++) {
      termScores.slots.fill(false);
      scorers[i].add(from, i > 0 || wanted || within ? survivors : undefined, termScores);
      survivors.intersect(termScores.slots);
      addAll(termScores, groupScores);
    }
    addAll(groupScores, out);
  }
}

function addAll(source: WindowScores, out: WindowScores): void {
  for (let slot = survivors.next(0); slot !== END; slot = survivors.next(slot + 1)) out.add(slot, source.scores[slot]);
}

/** The first stage again, for one document, with every scorer giving its reasons. */
export function explainGroups(groups: Group[], document: number): Explanation[] {
  const slot = document % WINDOW;
  const wanted = new DocumentSet(WINDOW);
  const out = new WindowScores();
  wanted.add(slot);
  return groups.flatMap((group) => {
    const scorer = new GroupScorer(group);
    for (const termScorer of scorer.scorers) termScorer.trace = [];
    out.slots.fill(false);
    scorer.add(document - slot, wanted, out);
    return out.slots.has(slot) ? scorer.scorers.map(({ term, trace = [] }) => sum(term.kind, trace, term.text)) : [];
  });
}
