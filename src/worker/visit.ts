import type { Context } from 'hono';
import type { Bindings, KvReader } from './bindings.ts';
import { HttpError } from './errors.ts';
import { KvReads } from './kv-reads.ts';

export type WorkerContext = Context<{ Bindings: Bindings }>;
export type CacheStatus = 'miss' | 'memory' | 'edge' | 'bypass';

const visits = new WeakMap<WorkerContext, Visit>();

/** What one HTTP request has read and been allowed, which decides the headers of its reply. */
export class Visit {
  readonly context: WorkerContext;
  cacheStatus: CacheStatus | undefined;
  /** The value of Access-Control-Allow-Origin, if the reply has one. */
  allowedOrigin: string | undefined = '*';
  /** The reply depends on who asks, so no shared cache may keep it. */
  restricted = false;
  isPrivate = false;
  usedPrevious = false;
  /** The rate limiter's verdict. A request counts once, however many searches it holds. */
  admitted: Promise<void> | undefined;
  private kvReads: KvReads | undefined;

  private constructor(context: WorkerContext) {
    this.context = context;
  }

  static of(context: WorkerContext): Visit {
    let visit = visits.get(context);
    if (!visit) {
      visit = new Visit(context);
      visits.set(context, visit);
    }
    return visit;
  }

  get kv(): KvReader {
    const kv = this.context.env?.INDEX;
    if (!kv) throw new HttpError(503, 'no_binding', 'The Worker needs a KV namespace bound as INDEX.');
    return kv;
  }

  get reads(): KvReads {
    this.kvReads ??= new KvReads(this.kv);
    return this.kvReads;
  }

  header(name: string): string | null {
    return this.context.req.raw.headers.get(name);
  }

  /** Lets work go on after the reply. Its failure harms nothing. */
  inBackground(work: Promise<unknown>): void {
    const settled = work.catch(() => {});
    try {
      this.context.executionCtx.waitUntil(settled);
    } catch {
      // Hono throws when the caller gave it no execution context. The work then runs for as long as it is let.
    }
  }

  /** A JSON reply, which caches may keep for `maxAge` seconds if the index allows it. */
  reply(body: string | null, status = 200, maxAge?: number, more?: Record<string, string>): Response {
    const headers: Record<string, string> = {
      'Content-Type': 'application/json; charset=utf-8',
      'Cache-Control': this.cacheControl(maxAge),
      'Server-Timing': this.serverTiming(),
      ...more,
    };
    if (this.restricted) headers.Vary = 'Origin, Authorization';
    if (this.allowedOrigin) {
      headers['Access-Control-Allow-Origin'] = this.allowedOrigin;
      headers['Access-Control-Expose-Headers'] = 'ETag, Server-Timing, Retry-After';
    }
    return new Response(body, { status, headers });
  }

  private cacheControl(maxAge: number | undefined): string {
    if (this.isPrivate) return 'private, no-store';
    if (maxAge === undefined || this.usedPrevious) return 'no-store';
    return `${this.restricted ? 'private' : 'public'}, max-age=${maxAge}`;
  }

  private serverTiming(): string {
    const reads = this.kvReads;
    const counts = `rounds;desc=${reads?.rounds ?? 0}, reads;desc=${reads?.keys ?? 0}`;
    // Only a search that has passed the access rule has a cache status. Sizes would tell others of a private index.
    if (!this.cacheStatus) return counts;
    const timing = `${counts}, bytes;desc=${reads?.bytes ?? 0}, cache;desc=${this.cacheStatus}`;
    return this.usedPrevious ? `${timing}, index;desc=previous` : timing;
  }
}

/** A JSON reply that no cache keeps, with the CORS and timing headers that the request's searches call for. */
export const reply = (context: WorkerContext, body: string): Response => Visit.of(context).reply(body);
