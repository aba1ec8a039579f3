import { END, PostingCursor } from '../format/postings/cursor.ts';
import type { PostingList } from '../format/postings/list.ts';
import { DocumentSet } from './document-set.ts';
import type { Group } from './terms.ts';

function documentsWithAny(lists: PostingList[], documents: number): DocumentSet {
  const found = new DocumentSet(documents);
  for (const list of lists) {
    for (const cursor = new PostingCursor(list); cursor.document !== END; cursor.next()) found.add(cursor.document);
  }
  return found;
}

/** The documents that have a list from every row of any alternative. */
export function documentsWithRows(alternatives: PostingList[][][], documents: number): DocumentSet {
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
