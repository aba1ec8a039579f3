import type { PostingList } from '../format/postings/list.ts';
import type { FieldScoring } from './bm25.ts';
import type { DocumentSet } from './document-set.ts';

/** A word as pages have it. Each occurrence counts as `weight` of one. */
export interface Form {
  text: string;
  list: PostingList;
  weight: number;
}

/** One BM25 term: forms whose frequencies are added up, field by field. */
export interface Term {
  /** Why it is in the query, such as `word`, `prefix` or `exact form`. */
  kind: string;
  text: string;
  forms: Form[];
  weight: number;
  /** Taken across pages. */
  idf: number;
  /** For the bare formulas, which take it field by field. */
  fieldIdfs?: number[];
  fields: FieldScoring[];
}

/** Terms that count only on pages that have them all. A query's first-stage score is the sum of its groups'. */
export interface Group {
  terms: Term[];
  /** Narrows those pages further, to where the terms stand in a row. */
  within?: DocumentSet;
}

/** One step of a phrase. */
export interface Step {
  list: PostingList;
  /** By how many positions it overlaps the step before, as the pairs of characters in a run do. */
  overlap: number;
}

/** For each word of a phrase, the rows of steps that can stand for it. */
export type Phrase = Step[][][];

/** The query's smallest parts in order, for the bonus for adjacent words. */
export interface Slot {
  text: string;
  forms: Form[];
  idf: number;
  overlap: number;
}

export function termOf(
  kind: string,
  text: string,
  forms: Form[],
  weight: number,
  idf: number,
  fields: FieldScoring[],
): Term {
  return { kind, text, forms, weight, idf, fieldIdfs: undefined, fields };
}

/** About the most that the groups can add to a score in one field. */
export function worthOf(groups: Group[]): number {
  let worth = 0;
  for (const { terms } of groups) for (const term of terms) worth += term.weight * term.idf;
  return worth;
}

export function scaleGroups(groups: Group[], factor: number): void {
  for (const { terms } of groups) for (const term of terms) term.weight *= factor;
}

/** A stand-in that happens to be rarer than what it stands for must not count for more. */
export function capWorth(standIns: Group[], most: number): void {
  for (const group of standIns) if (most > 0) scaleGroups([group], Math.min(1, most / worthOf([group])));
}
