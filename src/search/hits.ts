import type { PassagePlace, StoredPage } from '../format/passages.ts';
import type { PageScorer, SectionScore } from '../ranking/page-scorer.ts';
import type { Highlighter } from './highlighter.ts';
import type { Planning } from './plan.ts';
import type { RankedHit } from './rank.ts';
import type { Hit, SectionHit } from './result.ts';
import { excerptAt, renderSnippet } from './snippet.ts';
import { PASSAGES, type Values } from './values.ts';

/** A lesser section that lies in another value is worth its read only from this share of the best one's score. */
const WORTH_A_READ = 0.7;
const PAGE_TOP: SectionScore[] = [{ section: 0, score: 0 }];
const MOST_META_READ = 4000;
const SPACE_OR_CONTROL = /[\s\p{Cc}]+/gu;

interface Passage extends SectionScore {
  /** The stride of its text where the query is best answered. */
  stride: number;
  value: number;
  /** Where the value starts. */
  start: PassagePlace;
}

/** A hit and the passages that show it, best first. */
export interface LocatedHit {
  ranked: RankedHit;
  passages: Passage[];
}

/** Finds each hit's best sections from the postings, and asks for the values that hold them. */
export function locateHits({ request, index, values }: Planning, scorer: PageScorer, hits: RankedHit[]): LocatedHit[] {
  const quoting = request.snippets !== 'none';
  const unseen = quoting ? hits.filter(({ page }) => !page) : [];
  if (unseen.length > 0) {
    for (const hit of unseen.sort((a, b) => a.document - b.document)) hit.page = scorer.score(hit.document);
  }
  return hits.map((ranked) => {
    const page = quoting && ranked.page?.sections.length ? ranked.page : undefined;
    const passages: Passage[] = [];
    for (const { section, score } of page?.sections ?? PAGE_TOP) {
      const stride = page && passages.length === 0 ? scorer.bestStride(page, section) : 0;
      const value = index.passages.valueFor(ranked.document, section, stride);
      const isFree = passages.length === 0 || passages.some((passage) => passage.value === value);
      if (!isFree && score < WORTH_A_READ * passages[0].score) continue;
      passages.push({ section, score, stride, value, start: index.passages.startOf(value) });
      values.get(value, PASSAGES);
    }
    return { ranked, passages };
  });
}

/** The piece of the page that holds a passage, and the passage's section and stride within it. */
function open(
  values: Values,
  document: number,
  { value, start, section, stride }: Passage,
): [StoredPage, number, number] {
  const page = values.get(value, PASSAGES)?.page(document - start.document) as StoredPage;
  if (document > start.document) return [page, section, stride];
  return [page, section - start.section, section === start.section ? stride - start.stride : stride];
}

export function describeHit(
  { request, values }: Planning,
  { ranked, passages }: LocatedHit,
  highlighter: () => Highlighter,
): Hit {
  const [{ summary }] = open(values, ranked.document, passages[0]);
  const { id, url, title, category, meta = {} } = summary;
  const hit: Hit = { id, url, title, score: ranked.score, snippet: undefined, sections: [], meta };
  for (const passage of request.snippets === 'none' ? [] : passages) {
    const [page, section, stride] = open(values, ranked.document, passage);
    const { anchor, trail, heading } = page.head(section);
    const sectionHit: SectionHit = { url: anchor ? `${url}#${anchor}` : url, title: heading || title };
    if (trail.length > 0) sectionHit.trail = trail;
    hit.snippet ??= quote(page, section, stride, stride < passage.stride, highlighter());
    hit.sections.push(sectionHit);
  }
  if (category) hit.category = category;
  if (ranked.explain) hit.explain = ranked.explain;
  return hit;
}

function quote(
  page: StoredPage,
  section: number,
  stride: number,
  continued: boolean,
  highlighter: Highlighter,
): string {
  let text = page.sectionText(section);
  // A heading with no text of its own is shown by what follows it.
  for (let next = section + 1; text === '' && next < page.sectionCount; next++) text = page.sectionText(next);
  const excerpt = excerptAt(text, stride, continued);
  const marks = highlighter.find(excerpt.text);
  // A record may have matched in a stored field in place of its text.
  for (const value of marks.length === 0 ? Object.values(page.summary.meta ?? {}) : []) {
    if (typeof value !== 'string') continue;
    const stored = value.slice(0, MOST_META_READ).replace(SPACE_OR_CONTROL, ' ');
    const found = highlighter.find(stored);
    const worthShowing = found.length > 0 && (text === '' || stored.includes(' '));
    if (worthShowing) return renderSnippet({ text: stored, moreBefore: false, moreAfter: false }, found);
  }
  return renderSnippet(excerpt, marks);
}
