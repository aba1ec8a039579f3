import { NO_ZONE, type PositionsReader } from '../format/positions.ts';
import { END, PostingCursor } from '../format/postings/cursor.ts';
import type { PostingList } from '../format/postings/list.ts';

/** Where some lists' terms lie on one page, a zone at a time. */
export class PagePlaces {
  zone = NO_ZONE;
  zoneLength = 0;
  /** How many of the lists are in the zone. They come first in `places`, in no fixed order. */
  here = 0;
  readonly places: PositionsReader[] = [];

  /** Moves to the first zone that is not before `zone` and has any of the lists. */
  seek(zone: number): void {
    const { places } = this;
    if (zone <= this.zone) for (let i = 0; i < places.length; i++) places[i].rewind();
    let least = NO_ZONE;
    let here = 0;
    for (let i = 0; i < places.length; i++) {
      const reader = places[i];
      while (reader.zone < zone) reader.nextZone();
      if (reader.zone > least) continue;
      if (reader.zone < least) here = 0;
      least = reader.zone;
      places[i] = places[here];
      places[here++] = reader;
    }
    this.zone = least;
    this.here = here;
    this.zoneLength = here > 0 ? places[0].zoneLength : 0;
  }
}

/** Finds pages in some lists. It is quickest when they are asked for in order. */
export class PageReader {
  private readonly lists: PostingList[];
  private cursors: PostingCursor[] = [];
  private last = END;

  constructor(lists: PostingList[]) {
    this.lists = lists;
  }

  read(document: number): PagePlaces {
    if (document < this.last) this.cursors = this.lists.map((list) => new PostingCursor(list));
    this.last = document;
    const { cursors } = this;
    const page = new PagePlaces();
    for (let list = 0; list < cursors.length; list++) {
      const cursor = cursors[list];
      if (cursor.document < document) cursor.seek(document);
      if (cursor.document !== document) continue;
      const places = cursor.positions();
      places.list = list;
      page.places.push(places);
    }
    return page;
  }
}
