import { END, PostingCursor } from '../format/postings/cursor.ts';
import type { PostingList } from '../format/postings/list.ts';
import { DocumentSet } from './document-set.ts';
import { page, Run } from './page-places.ts';
import type { Group, Phrase, Step } from './terms.ts';

export function documentsWithAny(lists: PostingList[], documents: number): DocumentSet {
  const found = new DocumentSet(documents);
  for (const list of lists) {
    for (const cursor = new PostingCursor(list); cursor.document !== END; cursor.next()) found.add(cursor.document);
  }
  return found;
}

/** The documents that have a list from every row of any alternative. */
function documentsWithRows(alternatives: PostingList[][][], documents: number): DocumentSet {
  const found = new DocumentSet(documents);
  for (const rows of alternatives) {
    const withAll = documentsWithAny(rows[0], documents);
    for (const lists of rows.slice(1)) withAll.intersect(documentsWithAny(lists, documents));
    found.unite(withAll);
  }
  return found;
}

/** The documents on which any of the groups counts. */
export function documentsMatching(groups: Group[], documents: number): DocumentSet {
  const found = new DocumentSet(documents);
  for (const { terms, within } of groups) {
    const rows = terms.map((term) => term.forms.map((form) => form.list));
    found.unite(within ?? documentsWithRows([rows], documents));
  }
  return found;
}

export function hasAnyOf(list: PostingList, set: DocumentSet): boolean {
  const cursor = new PostingCursor(list);
  while (cursor.document !== END && !set.has(cursor.document)) cursor.seek(set.next(cursor.document));
  return cursor.document !== END;
}

export function documentsWithPhrase(phrase: Phrase, documents: number): DocumentSet {
  const found = DocumentSet.all(documents);
  const cursors = new Map<PostingList, PostingCursor>();
  for (const word of phrase) {
    const alternatives = word.map((steps) => steps.map((step) => [step.list]));
    found.intersect(documentsWithRows(alternatives, documents));
    for (const { list } of word.flat()) cursors.set(list, new PostingCursor(list));
  }
  const placesOf = new Map<PostingList, PlaceRange>();
  for (let document = found.next(0); document !== END; document = found.next(document + 1)) {
    page.startPage();
    for (const [list, cursor] of cursors) placesOf.set(list, readPlaces(cursor, document));
    if (!holdsPhrase(phrase, placesOf)) found.delete(document);
  }
  return found;
}

type PlaceRange = [first: number, end: number];

function readPlaces(cursor: PostingCursor, document: number): PlaceRange {
  const firstRun = page.runsEnd;
  cursor.seek(document);
  if (cursor.document === document) page.read(cursor, true);
  if (page.runsEnd === firstRun) return [0, 0];
  const runs = page.runs.data;
  const lastRun = page.runsEnd - Run.size;
  return [runs[firstRun + Run.first], runs[lastRun + Run.first] + 2 * runs[lastRun + Run.count]];
}

function holdsPhrase(phrase: Phrase, placesOf: Map<PostingList, PlaceRange>): boolean {
  /** Where the phrase so far ends, once it has taken `step`. With no `ends`, it may start anywhere. */
  const follow = (ends: number[] | undefined, step: Step): number[] => {
    const [first, last] = placesOf.get(step.list) as PlaceRange;
    const places = page.places.data;
    const next: number[] = [];
    page.clearMarks();
    if (ends) for (const end of ends) page.mark(end - step.overlap);
    for (let at = first; at < last; at += 2) if (!ends || page.isMarked(places[at])) next.push(places[at + 1]);
    return next;
  };
  let ends: number[] | undefined;
  for (const word of phrase) {
    const reached = word.map((steps) => steps.reduce(follow, ends) ?? []);
    ends = reached.length === 1 ? reached[0] : [...new Set(reached.flat())];
    if (ends.length === 0) return false;
  }
  return true;
}
