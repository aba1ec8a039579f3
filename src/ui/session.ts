import type { SearchResponse } from '../search/result.ts';
import type { SearchOptions } from './client.ts';

const PAGE_SIZE = 8;
/** The engine pages no deeper. */
const MOST_HITS = 1000;
/** Longer than the gap between a fast typist's keys, and shorter than a wait that anyone notices. */
const PAUSE_MS = 120;
/** Results still follow typing that never pauses. */
const LONGEST_WAIT_MS = 700;
const TIMEOUT_MS = 15_000;

export type Fetcher = (query: string, options: SearchOptions) => Promise<SearchResponse>;

/** Decides when to ask and which reply counts. It knows nothing of the DOM. */
export class Session {
  query = '';
  /** What is on show. It stays while the next reply is awaited, so the list does not flicker. */
  response?: SearchResponse;
  state: 'ready' | 'loading' | 'failed' = 'ready';
  hasMore = false;
  private timer?: ReturnType<typeof setTimeout>;
  private waitingSince = 0;
  private request?: AbortController;
  private readonly fetcher: Fetcher;
  private readonly changed: () => void;

  constructor(fetcher: Fetcher, changed: () => void) {
    this.fetcher = fetcher;
    this.changed = changed;
  }

  /** A key was pressed, and more are likely to follow. */
  type(query: string): void {
    this.query = query;
    if (!this.timer) this.waitingSince = performance.now();
    if (!query.trim() || performance.now() - this.waitingSince > LONGEST_WAIT_MS) {
      this.search();
      return;
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.search(), PAUSE_MS);
    this.state = 'loading';
    this.changed();
  }

  search(query = this.query): void {
    this.query = query;
    clearTimeout(this.timer);
    this.timer = undefined;
    void this.load();
  }

  more(): void {
    if (this.hasMore && this.state === 'ready') void this.load(this.response);
  }

  /** Asks again for the page that failed. */
  retry(): void {
    void this.load(this.response);
  }

  private async load(earlier?: SearchResponse): Promise<void> {
    this.request?.abort();
    const request = new AbortController();
    this.request = request;
    let response: SearchResponse | undefined;
    let failed = false;
    const offset = earlier?.hits.length ?? 0;
    if (this.query.trim()) {
      this.state = 'loading';
      this.changed();
      const timeout = setTimeout(() => request.abort(), TIMEOUT_MS);
      try {
        response = await this.fetcher(this.query, {
          limit: PAGE_SIZE,
          offset: offset || undefined,
          signal: request.signal,
        });
      } catch (error) {
        failed = true;
        if (request === this.request) console.error('edge25-search:', error);
      }
      clearTimeout(timeout);
      if (request !== this.request) return;
    }
    const shown = offset + PAGE_SIZE;
    this.hasMore =
      response?.hits.length === PAGE_SIZE && shown < MOST_HITS && (shown < response.total || !response.totalExact);
    this.response = response ? { ...response, hits: [...(earlier?.hits ?? []), ...response.hits] } : earlier;
    this.state = this.timer ? 'loading' : failed ? 'failed' : 'ready';
    this.changed();
  }
}
