import { PageScorer } from '../ranking/page-scorer.ts';
import { Highlighter } from './highlighter.ts';
import { describeHit, locateHits } from './hits.ts';
import { markedHtml } from './marked-html.ts';
import { alreadyOpen, openIndex, scoringFor } from './open-index.ts';
import { parseQuery } from './parse-query.ts';
import { makePlan, type Planning } from './plan.ts';
import { rank } from './rank.ts';
import type { SearchRequest } from './request.ts';
import type { SearchResponse, SearchResult } from './result.ts';
import { type IndexAccess, Values } from './values.ts';

export type { IndexAccess };

export interface SearchOptions {
  /** Scores every match. The hits are the same; it is there to check and to time the pruning. */
  exhaustive?: boolean;
}

/** Throws a `RequestError`, an `IndexError`, or whatever the store throws. */
export async function search(
  access: IndexAccess,
  request: SearchRequest,
  options?: SearchOptions,
): Promise<SearchResult> {
  const { manifest } = access;
  const index = alreadyOpen(manifest) ?? (await openIndex(manifest));
  const isDefault = request.ranking === 'default' && !request.tuning;
  const scoring = isDefault ? index.defaultScoring : scoringFor(manifest, request.ranking, request.tuning);
  const values = new Values(access);
  const planning: Planning = { request, query: parseQuery(request.query), index, scoring, values };

  // Planning is cheap, and what it reads decides what else it needs, so it runs again after each round of reads.
  let plan = makePlan(planning);
  while (values.missingCount > 0) {
    await values.loadMissing();
    plan = makePlan(planning);
  }
  const scorer = new PageScorer(plan.text, scoring.sections, request.snippets !== 'none');
  const { hits, total, totalExact, facets } = rank(planning, plan, scorer, options?.exhaustive ?? false);
  const located = locateHits(planning, scorer, hits);
  if (values.missingCount > 0) await values.loadMissing();

  let made: Highlighter | undefined;
  const highlighter = (): Highlighter => {
    made ??= new Highlighter(plan.text.clauses);
    return made;
  };
  const described = located.map((hit) => describeHit(planning, hit, highlighter));
  const response: SearchResponse =
    plan.text.corrected === undefined
      ? { query: request.query, total, totalExact, hits: described }
      : { query: request.query, corrected: plan.text.corrected, total, totalExact, hits: described };
  if (facets) response.facets = facets;
  return { response, highlight: (text) => markedHtml(text, highlighter().find(text)) };
}
