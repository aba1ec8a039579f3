import { originalOf, priorOf } from '../format/traits.ts';
import type { DocumentSet } from './document-set.ts';
import { type Ranked, TopK } from './top-k.ts';

/** Nothing is pruned until more pages than this have been counted. */
const EXACT_TOTAL = 100;

export interface Collecting {
  size: number;
  traits: Uint8Array;
  /** Whether priors lower scores. Copies give one hit either way. */
  withPriors: boolean;
  prune: boolean;
  /** Ranks by this in place of the score. */
  sortKey?: (document: number) => number;
  /** Receives every match. */
  matches?: DocumentSet;
}

/** Takes scored documents in order, counts pages, and keeps the best copy of each of the best. */
export class Collector {
  total = 0;
  sawAll = true;
  private readonly top: TopK;
  private readonly traits: Uint8Array;
  private readonly withPriors: boolean;
  private readonly prune: boolean;
  private readonly sortKey: Collecting['sortKey'];
  private readonly matches: DocumentSet | undefined;
  // The best copy so far of the page in hand.
  private original = -1;
  private document = -1;
  private score = 0;

  constructor({ size, traits, withPriors, prune, sortKey, matches }: Collecting) {
    this.top = new TopK(size);
    this.traits = traits;
    this.withPriors = withPriors;
    this.prune = prune && !sortKey && !matches;
    this.sortKey = sortKey;
    this.matches = matches;
  }

  /** What a score must exceed to matter. It is negative while every match is wanted. */
  threshold(): number {
    return this.prune && this.total > EXACT_TOTAL ? this.top.threshold : -1;
  }

  collect(document: number, textScore: number): void {
    const score = this.withPriors ? textScore * priorOf(this.traits, document) : textScore;
    const original = originalOf(this.traits, document);
    this.matches?.add(document);
    if (original !== this.original) {
      this.offerPage();
      this.original = original;
      this.total++;
    } else if (score <= this.score) {
      return;
    }
    this.document = document;
    this.score = score;
  }

  finish(): Ranked[] {
    this.offerPage();
    return this.top.ranked();
  }

  private offerPage(): void {
    const { document, score, sortKey } = this;
    if (document >= 0) this.top.offer(document, sortKey ? sortKey(document) : score, score);
  }
}
