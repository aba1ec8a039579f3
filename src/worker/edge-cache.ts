import { within } from './deadline.ts';
import type { Visit } from './visit.ts';

/** The part of the Cache API that the Worker uses. */
export interface Caches {
  open(name: string): Promise<{
    match(url: string): Promise<Response | undefined>;
    put(url: string, response: Response): Promise<void>;
  }>;
}

export interface EdgeEntry {
  /** Names the index and the Worker that made the body. */
  edition: string | null;
  body: string;
}

// A cache of its own, because the zone's CDN serves the default one to anyone who has the URL.
const CACHE_NAME = 'edge25';
const EDITION_HEADER = 'Edge25-Edition';
const MAX_KEY_LENGTH = 1024;
const PATIENCE_MS = 250;
const KEEP_SECONDS = 24 * 60 * 60;

/**
 * One request's place in the data centre's cache. The index's generation is in the entry and not in the URL, so that a
 * new isolate can look it up while it waits for the manifest.
 */
export class EdgeSlot {
  /** A failed or slow lookup is a miss. */
  readonly entry: Promise<EdgeEntry | undefined>;
  private readonly caches: Caches;
  private readonly url: string;

  private constructor(caches: Caches, url: string) {
    this.caches = caches;
    this.url = url;
    this.entry = within(PATIENCE_MS, this.lookUp()).catch(() => undefined);
  }

  static find(caches: Caches | undefined, visit: Visit, name: string, key: string): EdgeSlot | undefined {
    if (!caches || key.length > MAX_KEY_LENGTH) return undefined;
    const url = new URL(`/edge25-cache?${new URLSearchParams({ name, key })}`, visit.context.req.url);
    return new EdgeSlot(caches, url.href);
  }

  async save(edition: string, body: string): Promise<void> {
    const headers = { 'Cache-Control': `max-age=${KEEP_SECONDS}`, [EDITION_HEADER]: edition };
    await (await this.caches.open(CACHE_NAME)).put(this.url, new Response(body, { headers }));
  }

  private async lookUp(): Promise<EdgeEntry | undefined> {
    const response = await (await this.caches.open(CACHE_NAME)).match(this.url);
    return response && { edition: response.headers.get(EDITION_HEADER), body: await response.text() };
  }
}
