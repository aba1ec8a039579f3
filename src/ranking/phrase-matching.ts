import { NO_ZONE } from '../format/positions.ts';
import { END } from '../format/postings/cursor.ts';
import type { PostingList } from '../format/postings/list.ts';
import { DocumentSet } from './document-set.ts';
import { offsetMarks } from './marks.ts';
import { documentsWithRows } from './matching.ts';
import { type PagePlaces, PageReader } from './page-reader.ts';
import type { Phrase, Step } from './terms.ts';

export function documentsWithPhrase(phrase: Phrase, documents: number): DocumentSet {
  const found = DocumentSet.all(documents);
  const lists = [...new Set(phrase.flat(2).map(({ list }) => list))];
  for (const word of phrase) {
    const alternatives = word.map((steps) => steps.map((step) => [step.list]));
    found.intersect(documentsWithRows(alternatives, documents));
  }
  const reader = new PageReader(lists);
  for (let document = found.next(0); document !== END; document = found.next(document + 1)) {
    const page = reader.read(document);
    page.seek(0);
    while (page.zone !== NO_ZONE && !zoneHolds(page, lists, phrase)) page.seek(page.zone + 1);
    if (page.zone === NO_ZONE) found.delete(document);
  }
  return found;
}

function zoneHolds(page: PagePlaces, lists: PostingList[], phrase: Phrase): boolean {
  let ends: number[] | undefined;
  for (const word of phrase) {
    let reached: number[] = [];
    for (const steps of word) {
      let after = ends;
      for (const step of steps) if (after?.length !== 0) after = follow(page, lists, after, step);
      if (after?.length) reached = reached.length === 0 ? after : [...new Set([...reached, ...after])];
    }
    if (reached.length === 0) return false;
    ends = reached;
  }
  return true;
}

/** Where the phrase so far ends, once it has taken `step`. With no `ends`, it may start anywhere. */
function follow(page: PagePlaces, lists: PostingList[], ends: number[] | undefined, { list, overlap }: Step): number[] {
  const next: number[] = [];
  let at = 0;
  while (at < page.here && lists[page.places[at].list] !== list) at++;
  if (at === page.here) return next;
  const places = page.places[at];
  if (ends) {
    offsetMarks.replace(page.zoneLength, ends, overlap);
    offsetMarks.follow(places, next);
    return next;
  }
  for (let place = 0, offset = 0; place < places.count; place++) {
    offset += places.gap(place);
    next.push(offset + places.span(place));
  }
  return next;
}
