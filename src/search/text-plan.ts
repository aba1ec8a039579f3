import { smallestParts } from '../analysis/word.ts';
import type { DocumentSet } from '../ranking/document-set.ts';
import { WEIGHTS } from '../ranking/parameters.ts';
import { capWorth, type Group, type Slot, scaleGroups, type Term, worthOf } from '../ranking/terms.ts';
import { planNames } from './names.ts';
import type { OpenIndex, Scoring } from './open-index.ts';
import type { ParsedQuery } from './parse-query.ts';
import { isLongRun, narrowRun } from './runs.ts';
import { findSynonyms } from './synonyms.ts';
import { correctionsFor, expectTypos, isSuspect, planCorrections } from './typos.ts';
import type { Among, WordPlan, WordPlanner } from './word-planner.ts';

/** The query's text as terms. */
export interface TextPlan {
  /** For each word, the groups that can stand for it. */
  clauses: Group[][];
  /** All of those once, and the groups for the query as a name. */
  groups: Group[];
  /** The terms that lie somewhere on a page. */
  terms: Term[];
  /** The names that a heading may have. */
  headings: Term[];
  slots: Slot[];
  corrected: string | undefined;
}

export interface TextContext {
  index: OpenIndex;
  planner: WordPlanner;
  scoring: Scoring;
  bare: boolean;
  matchAll: boolean;
  /** The pages that the filters allow. */
  filtered: DocumentSet | undefined;
}

// These bound the work that one long query can ask for. Later words are still searched, without the refinement.
const MOST_TYPOS = 8;
const MOST_NARROWED_RUNS = 12;
const MOST_SLOTS = 32;

export function planText(query: ParsedQuery, context: TextContext): TextPlan {
  const { planner, bare } = context;
  const { dictionary } = planner;
  const plans = planWords(query, context);
  if (bare || plans.length === 0) return assemble(plans);

  addSynonyms(query, plans, context);
  const words = query.words.map(({ word }) => word);
  if (dictionary.values.missingCount > 0) {
    // Asked for now, so that they come with the first round.
    planNames(dictionary, context.scoring, words, [], 0);
    expectTypos(dictionary.values, query.words);
    return assemble(plans);
  }

  let corrected = '';
  let copied = 0;
  for (let i = 0, suspects = 0; i < words.length; i++) {
    if (!isSuspect(query.words[i], plans[i]) || ++suspects > MOST_TYPOS) continue;
    const corrections = correctionsFor(query.text, query.words[i], plans[i], planner);
    if (corrections.length === 0) continue;
    corrected += query.text.slice(copied, words[i].whole.start) + corrections[0].text;
    copied = words[i].whole.end;
    // A slip early in a name does not mean that its last part is finished.
    const goesOn = query.words[i].unfinished && smallestParts(words[i]).length > 1;
    words[i] = corrections[0].word;
    plans[i] = planCorrections(corrections, planner, goesOn ? amongFor(plans.slice(0, i), context) : undefined);
  }
  const plan = assemble(plans);
  const names = planNames(dictionary, context.scoring, words, plans[plans.length - 1].endings, worthOf(plan.groups));
  plan.groups.push(...names.groups);
  plan.headings = names.headings;
  if (corrected) plan.corrected = corrected + query.text.slice(copied);
  return plan;
}

function planWords({ words }: ParsedQuery, context: TextContext): WordPlan[] {
  const { planner, bare, matchAll } = context;
  const plans: WordPlan[] = [];
  let runs = 0;
  for (const { word, unfinished, quoted } of words) {
    const completing = unfinished && !bare;
    // A repeated word counts once, except under a bare formula, where it counts each time, as in Lucene.
    const earlier = bare || completing ? -1 : words.findIndex((other) => other.word.whole.text === word.whole.text);
    // One that found nothing gets a plan of its own, which says where in the query to correct it.
    if (earlier >= 0 && earlier < plans.length && plans[earlier].groups.length > 0) {
      plans.push({ ...plans[earlier] });
      continue;
    }
    const plan = planner.plan(word, completing ? amongFor([...plans], context) : undefined);
    if (isLongRun(word) && ++runs <= MOST_NARROWED_RUNS) narrowRun(word, plan, planner, matchAll || quoted);
    plans.push(plan);
  }
  return plans;
}

function amongFor(earlier: WordPlan[], { planner, matchAll, filtered }: TextContext): Among {
  return () => {
    let pages = filtered;
    for (const { groups } of matchAll ? earlier : []) {
      const withWord = groups.length > 0 ? planner.pagesOf(groups) : undefined;
      if (withWord) pages = pages ? withWord.intersect(pages) : withWord;
    }
    return pages;
  };
}

function addSynonyms({ words }: ParsedQuery, plans: WordPlan[], { index, planner }: TextContext): void {
  for (const { first, end, groups } of findSynonyms(words, index, planner)) {
    const typed = plans.slice(first, end);
    capWorth(groups, worthOf(typed.flatMap((plan) => plan.groups.slice(0, 1))));
    scaleGroups(groups, WEIGHTS.synonym);
    for (const plan of typed) Object.assign(plan, { groups: [...plan.groups, ...groups], known: true });
  }
}

function assemble(plans: WordPlan[]): TextPlan {
  const text: TextPlan = { clauses: [], groups: [], terms: [], headings: [], slots: [], corrected: undefined };
  for (const { groups, slots } of plans) {
    text.clauses.push(groups);
    for (const slot of slots) if (text.slots.length < MOST_SLOTS) text.slots.push(slot);
    for (const group of groups) {
      if (text.groups.includes(group)) continue;
      text.groups.push(group);
      for (const term of group.terms) text.terms.push(term);
    }
  }
  return text;
}
