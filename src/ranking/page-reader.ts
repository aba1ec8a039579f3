import { PostingCursor } from '../format/postings/cursor.ts';
import type { PostingList } from '../format/postings/list.ts';
import { page } from './page-places.ts';
import type { Form } from './terms.ts';

/** A list, and where its runs lie on the page in hand. */
export interface Source {
  cursor: PostingCursor;
  withPlaces: boolean;
  firstRun: number;
  endRun: number;
}

export interface WeightedSource {
  source: Source;
  weight: number;
}

/** Reads each of a query's lists once for a page, however many terms share it. Pages must come in order. */
export class PageReader {
  private readonly byList = new Map<PostingList, Source>();
  private readonly sources: Source[] = [];

  /** Leaves out forms whose positions were too large to fetch. */
  include(forms: Form[], withPlaces: boolean): WeightedSource[] {
    const included: WeightedSource[] = [];
    for (const { list, weight } of forms) {
      if (list.positions.values.length === 0) continue;
      let source = this.byList.get(list);
      if (!source) {
        source = { cursor: new PostingCursor(list), withPlaces, firstRun: 0, endRun: 0 };
        this.byList.set(list, source);
        this.sources.push(source);
      }
      source.withPlaces ||= withPlaces;
      included.push({ source, weight });
    }
    return included;
  }

  read(document: number): void {
    page.startPage();
    for (const source of this.sources) {
      source.firstRun = page.runsEnd;
      source.cursor.seek(document);
      if (source.cursor.document === document) page.read(source.cursor, source.withPlaces);
      source.endRun = page.runsEnd;
    }
  }
}
