import { analyze } from '../analysis/analyze.ts';
import { DocumentSet } from '../ranking/document-set.ts';
import { SENTENCE_WORDS } from '../ranking/parameters.ts';
import type { Group } from '../ranking/terms.ts';
import { Column } from './columns.ts';
import { Dictionary } from './dictionary.ts';
import { documentsMeeting } from './filters.ts';
import type { OpenIndex, Scoring } from './open-index.ts';
import type { ParsedQuery } from './parse-query.ts';
import { pagesWithPhrase } from './phrases.ts';
import type { SearchRequest } from './request.ts';
import { planText, type TextPlan } from './text-plan.ts';
import type { Values } from './values.ts';
import { WordPlanner } from './word-planner.ts';

/** Something that multiplies a page's score in the second stage. */
export interface Factor {
  name: 'signal' | 'boost';
  about: string;
  of(document: number): number;
}

/** All that ranking needs, with nothing left to read. */
export interface Plan {
  text: TextPlan;
  /** The pages that may be hits. Absent when all may. */
  allowed: DocumentSet | undefined;
  factors: Factor[];
  facets: Column[];
  sortKey: ((document: number) => number) | undefined;
}

export interface Planning {
  request: SearchRequest;
  query: ParsedQuery;
  index: OpenIndex;
  scoring: Scoring;
  values: Values;
}

/** Positions that lie in parts of their own are fetched for the rarest words, up to this many parts. */
const MOST_POSITION_PARTS = 3;

/** Plans with the values at hand. The plan holds only if `values` then misses none. */
export function makePlan({ request, query, index, scoring, values }: Planning): Plan {
  const bare = request.ranking !== 'default';
  const dictionary = new Dictionary(values);
  const fields = !bare && query.words.length >= SENTENCE_WORDS ? scoring.sentenceFields : scoring.fields;
  const planner = new WordPlanner(dictionary, index.stemmers, fields, bare);
  let allowed: DocumentSet | undefined;
  const require = (pages: DocumentSet | undefined): void => {
    if (pages) allowed = allowed ? allowed.intersect(pages) : pages;
  };

  for (const conditions of request.filters) require(documentsMeeting(values, conditions, 'filter'));
  for (const phrase of query.phrases) require(pagesWithPhrase(dictionary, phrase));
  for (const word of analyze(request.exclude.join(' '))) {
    const { groups, known } = planner.plan(word);
    // A page that merely has the parts of a name does not have the name.
    const pages = known ? planner.pagesOf(groups.slice(0, 1)) : pagesWithPhrase(dictionary, [word]);
    if (pages) require(DocumentSet.all(planner.documents).subtract(pages));
  }
  const factors = bare ? [] : factorsFor(request, values);
  const facets = request.facets.map((key) => Column.named(values, key, ['filter'], 'facets'));
  const sortKey = request.sort && sortKeyFor(request.sort, values);
  const text = planText(query, { index, planner, scoring, bare, matchAll: request.matchAll, filtered: allowed });
  attachLists(dictionary, text.groups, !bare || request.snippets !== 'none');
  if (request.matchAll && values.missingCount === 0)
    for (const groups of text.clauses) require(planner.pagesOf(groups));
  return { text, factors, facets, sortKey, allowed };
}

function attachLists(dictionary: Dictionary, groups: Group[], withPositions: boolean): void {
  const long = [];
  for (const { terms } of groups) {
    for (const { forms } of terms) for (const { list } of forms) if (list.blocks.partCount > 0) long.push(list);
  }
  if (long.length === 0) return;
  let parts = 0;
  for (const list of new Set(long.sort((a, b) => a.documents - b.documents))) {
    dictionary.attach(list.blocks);
    parts += list.positions.partCount;
    if (withPositions && parts <= MOST_POSITION_PARTS) dictionary.attach(list.positions);
  }
}

function factorsFor({ boosts }: SearchRequest, values: Values): Factor[] {
  const factors: Factor[] = [];
  for (const info of values.manifest.header.columns) {
    if (info.role !== 'signal') continue;
    const column = new Column(values, info);
    factors.push({ name: 'signal', about: info.key, of: (document) => column.greatest(document, 1, 1) });
  }
  for (const boost of boosts) {
    const pages = documentsMeeting(values, [boost], 'boost');
    const of = (document: number): number => (pages.has(document) ? boost.factor : 1);
    factors.push({ name: 'boost', about: `${boost.key}:${boost.value}`, of });
  }
  return factors;
}

function sortKeyFor({ key, descending }: NonNullable<SearchRequest['sort']>, values: Values): Plan['sortKey'] {
  const column = Column.named(values, key, ['sort', 'filter'], 'sort');
  return (document) => column.greatest(document, descending ? 1 : -1, -Number.MAX_VALUE);
}
