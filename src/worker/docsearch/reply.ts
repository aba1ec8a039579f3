import { LIMITS } from '../../search/limits.ts';
import type { Hit, SearchResult, SectionHit } from '../../search/result.ts';
import { snippetRuns } from '../../search/snippet-runs.ts';
import { crop, hasMark, inert } from './markup.ts';
import type { DocSearchRequest } from './request.ts';

const DEFAULT_CATEGORY = 'Documentation';
const LEVELS = ['lvl0', 'lvl1', 'lvl2', 'lvl3', 'lvl4', 'lvl5', 'lvl6'];

/** All that a reply depends on, beyond the search itself. */
export interface ReplyFormat
  extends Pick<DocSearchRequest, 'indexName' | 'page' | 'hitsPerPage' | 'tags' | 'snippetWords'> {
  wantsFacets: boolean;
  /** The origin of the page that asked. Docusaurus needs absolute URLs. */
  site?: string;
}

interface Place {
  hit: Hit;
  section: SectionHit;
  snippet?: string;
}

function headingsOf({ hit, section }: Place): string[] {
  const own = section.title === hit.title && !section.trail ? [] : [...(section.trail ?? []), section.title];
  return [hit.title || hit.url || hit.id, ...own.slice(2 - LEVELS.length)];
}

const absolute = (url: string, site?: string): string =>
  url && site && URL.canParse(url, site) ? new URL(url, site).href : url;

function record(place: Place, highlight: SearchResult['highlight'], format: ReplyFormat): object {
  const { hit, section, snippet } = place;
  const [opening, closing] = format.tags;
  const field = (html: string): object => ({
    value: html.replaceAll('<mark>', opening).replaceAll('</mark>', closing),
    matchLevel: hasMark(html) ? 'full' : 'none',
  });
  const headings = headingsOf(place);
  const category = hit.category ?? DEFAULT_CATEGORY;
  // The widget shows lvl0 as text, and strips no tag from it but <mark>.
  const marked = [inert(category), ...headings.map(highlight)];
  const texts = [category, ...headings].map(inert);
  const hierarchy = Object.fromEntries(marked.map((html, level) => [LEVELS[level], field(html)]));
  const showsText = snippet && hasMark(snippet) && !hasMark(marked[headings.length]);
  return {
    objectID: `${hit.id}#${section.url.split('#')[1] ?? ''}`,
    type: showsText ? 'content' : LEVELS[headings.length],
    url: absolute(section.url, format.site),
    content: snippet ? inert(snippetRuns(snippet).join('')) : null,
    hierarchy: Object.fromEntries(LEVELS.map((name, level) => [name, texts[level] ?? null])),
    _highlightResult: { hierarchy, content: snippet ? field(snippet) : undefined },
    _snippetResult: { hierarchy, content: snippet ? field(crop(snippet, format.snippetWords)) : undefined },
  };
}

/**
 * Each page gives one hit, for its best section. The widget shows only five hits of a group, so a page's other sections
 * come after all the pages, and only where those leave room.
 */
function placesOf(hits: Hit[], { page, hitsPerPage }: ReplyFormat): Place[] {
  const best = hits.map((hit) => ({ hit, section: hit.sections[0] ?? hit, snippet: hit.snippet }));
  // Sections with no anchor of their own lead to the same place.
  const others = hits.flatMap((hit) =>
    hit.sections
      .filter((section, at) => at > 0 && hit.sections.findIndex(({ url }) => url === section.url) === at)
      .map((section) => ({ hit, section })),
  );
  return page > 0 ? best : [...best, ...others].slice(0, hitsPerPage);
}

/** One entry of `results`, as JSON. */
export function renderResult({ response, highlight }: SearchResult, format: ReplyFormat): string {
  const { indexName, page, hitsPerPage } = format;
  const hits = placesOf(response.hits, format).map((place) => record(place, highlight, format));
  // A lower bound that ends with this page must not hide the next.
  const total = Math.max(response.total, response.totalExact ? 0 : (page + 1) * hitsPerPage + 1);
  return JSON.stringify({
    hits,
    nbHits: Math.max(total, hits.length),
    exhaustiveNbHits: response.totalExact,
    index: indexName,
    page,
    nbPages: hitsPerPage && Math.min(Math.ceil(total / hitsPerPage), Math.floor(LIMITS.depth / hitsPerPage)),
    hitsPerPage,
    query: response.query,
    facets: format.wantsFacets ? (response.facets ?? {}) : undefined,
  });
}
