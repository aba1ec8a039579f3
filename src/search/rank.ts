import { END } from '../format/postings/cursor.ts';
import { priorOf } from '../format/traits.ts';
import { Collector } from '../ranking/collector.ts';
import { DocumentSet } from '../ranking/document-set.ts';
import { type Explanation, given, product, sum } from '../ranking/explanation.ts';
import { scoreDocuments } from '../ranking/first-stage.ts';
import { explainGroups } from '../ranking/group-scorer.ts';
import type { PageScorer, ScoredPage } from '../ranking/page-scorer.ts';
import { byRank, type Ranked } from '../ranking/top-k.ts';
import { countFacet } from './facets.ts';
import type { Plan, Planning } from './plan.ts';

export interface RankedHit extends Ranked {
  /** The second stage's look at it, if it was in the window. */
  page: ScoredPage | undefined;
  explain: Explanation | undefined;
}

export interface Ranking {
  hits: RankedHit[];
  total: number;
  totalExact: boolean;
  facets: Record<string, Record<string, number>> | undefined;
}

/** How many hits the second stage reorders. It depends on no page size, so paging never repeats or skips a hit. */
function windowFor({ request, query }: Planning, plan: Plan): number {
  if (request.ranking !== 'default' || request.sort || query.words.length === 0) return 0;
  // Signals and boosts can lift a page from far down, and adjacent words from some way down.
  if (plan.factors.length > 0) return 200;
  return query.words.length > 2 ? 40 : query.words.length > 1 ? 16 : 12;
}

const factorOf = (plan: Plan, document: number): number =>
  plan.factors.reduce((factor, { of }) => factor * of(document), 1);

export function rank(planning: Planning, plan: Plan, scorer: PageScorer, exhaustive: boolean): Ranking {
  const { request, query, values } = planning;
  const { traits, header } = values.manifest;
  const browsing = query.words.length === 0;
  const window = windowFor(planning, plan);
  const end = request.offset + request.limit;
  const matches = plan.facets.length > 0 ? new DocumentSet(header.documents) : undefined;
  const size = Math.max(window, end);
  const collector = new Collector({
    size,
    traits,
    withPriors: request.ranking === 'default',
    prune: !exhaustive,
    sortKey: plan.sortKey,
    matches,
  });

  // Facets alone, with no text and no hits, are how DocSearch lists the values of a key.
  const listsFacets = matches && request.limit === 0;
  if (!browsing) scoreDocuments(plan.text.groups, header.documents, plan.allowed, collector);
  else if (request.query.trim() === '' && (request.filters.length > 0 || request.sort || listsFacets)) {
    const pages = plan.allowed ?? DocumentSet.all(header.documents);
    for (let page = pages.next(0); page !== END; page = pages.next(page + 1))
      collector.collect(page, factorOf(plan, page));
  }
  const ranked = collector
    .finish()
    .map(({ document, key, score }): RankedHit => ({ document, key, score, page: undefined, explain: undefined }));
  const reordered = request.offset < window ? secondStage(planning, plan, scorer, ranked.slice(0, window)) : [];
  const hits = reordered.concat(ranked.slice(reordered.length, end)).slice(request.offset, end);
  if (request.explain) for (const hit of hits) hit.explain = explain(planning, plan, scorer, hit);
  const counted = matches && plan.facets.map((column) => [column.info.key, countFacet(column, matches, traits)]);
  return { hits, total: collector.total, totalExact: collector.sawAll, facets: counted && Object.fromEntries(counted) };
}

function secondStage({ values }: Planning, plan: Plan, scorer: PageScorer, window: RankedHit[]): RankedHit[] {
  for (const hit of window.sort((a, b) => a.document - b.document)) {
    hit.page = scorer.score(hit.document);
    const bonus = hit.page.bonus * priorOf(values.manifest.traits, hit.document);
    hit.score = (hit.score + bonus) * factorOf(plan, hit.document);
    hit.key = hit.score;
  }
  return window.sort(byRank);
}

function explain({ request, query, values }: Planning, plan: Plan, scorer: PageScorer, hit: RankedHit): Explanation {
  const { document } = hit;
  const browsing = query.words.length === 0;
  const reordered = hit.page !== undefined;
  const parts = browsing ? [given('no text', 1)] : explainGroups(plan.text.groups, document);
  if (reordered) scorer.score(document, parts);
  const factors = request.ranking === 'default' ? [given('prior', priorOf(values.manifest.traits, document))] : [];
  if (reordered || browsing)
    for (const { name, about, of } of plan.factors) factors.push(given(name, of(document), about));
  const changing = factors.filter(({ value }) => value !== 1);
  return changing.length === 0 ? sum('score', parts) : product('score', [sum('text', parts), ...changing]);
}
