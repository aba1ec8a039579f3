import { fromUtf8 } from '../../../src/format/bytes.ts';
import { UserError } from '../../user-error.ts';
import { QuotaError } from '../namespace.ts';
import type { Reporter } from '../reporter.ts';
import { MINUTE, sleep } from '../timing.ts';

export const ATTEMPTS = 8;
const REQUEST_TIMEOUT = 5 * MINUTE;
/** Cloudflare refuses every call for this long once its rate limit is passed. */
const LOCKOUT = 5 * MINUTE;
const DAILY_QUOTA_SPENT = 10048;

export const backOff = (attempt: number): number => 250 * 2 ** attempt;

export interface Envelope<Result> {
  success: boolean;
  errors?: { code: number; message: string }[];
  result: Result;
  result_info?: { cursor?: string };
}

export class ApiError extends UserError {
  /** 0 when no reply came. */
  readonly status: number;
  readonly code?: number;
  retryAfter?: number;

  constructor(message: string, status: number, code?: number) {
    super(message);
    this.status = status;
    this.code = code;
  }

  get isDenied(): boolean {
    return this.status === 401 || this.status === 403;
  }

  get isPassing(): boolean {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

function parseEnvelope<Result>(body: Uint8Array): Envelope<Result> | undefined {
  try {
    return JSON.parse(fromUtf8(body));
  } catch {
    return undefined; // A gateway in front of the API answers in HTML.
  }
}

function refusal(call: string, status: number, body: Uint8Array, retryAfter?: string | null): UserError {
  const { code, message = 'no reason given' } = parseEnvelope(body)?.errors?.[0] ?? {};
  const text = `Cloudflare refused ${call}: ${message} (HTTP ${status}, code ${code ?? 'none'}).`;
  if (code === DAILY_QUOTA_SPENT) return new QuotaError(`${text} The free plan's KV quota starts again at 00:00 UTC.`);
  const error = new ApiError(text, status, code);
  if (error.isDenied) error.message += ' The token needs "Workers KV Storage: Edit" and "Workers Scripts: Edit".';
  const seconds = Number.parseFloat(retryAfter ?? '');
  if (seconds >= 0) error.retryAfter = Math.min(seconds * 1000, LOCKOUT);
  return error;
}

export interface Call {
  method?: string;
  body?: unknown;
  /** Nothing is sent or waited for after this time. */
  deadline?: number;
}

export type AuthHeaders = Record<string, string>;

/** Cloudflare's REST API, with retries. Every call that edge25 makes is safe to repeat. */
export class Api {
  private readonly baseUrl: string;
  private readonly authorize: () => Promise<AuthHeaders>;
  private readonly reporter: Reporter;
  private headers?: Promise<AuthHeaders>;

  constructor(baseUrl: string, authorize: () => Promise<AuthHeaders>, reporter: Reporter) {
    this.baseUrl = baseUrl.replace(/\/+$/, '');
    this.authorize = authorize;
    this.reporter = reporter;
  }

  async json<Result>(path: string, call: Call = {}): Promise<Envelope<Result>> {
    const body = await this.bytes(path, call);
    const envelope = parseEnvelope<Result>(body);
    if (!envelope?.success) throw refusal(`${call.method ?? 'GET'} ${path}`, 200, body);
    return envelope;
  }

  async bytes(path: string, call: Call = {}): Promise<Uint8Array> {
    const { deadline = Number.POSITIVE_INFINITY } = call;
    let isRenewed = false;
    for (let attempt = 0; ; attempt++) {
      if (Date.now() >= deadline) throw new UserError('The time in which this could be done safely ran out.');
      this.headers ??= this.authorize();
      const used = this.headers;
      try {
        return await this.send(path, await used, call);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        // The token of a "wrangler login" lasts an hour, and may run out during an upload.
        if (error.isDenied && !isRenewed) {
          isRenewed = true;
          if (this.headers === used) this.headers = undefined;
          continue;
        }
        // A 429 that names no time and outlasts the short waits is taken for the lock-out.
        const wait =
          error.retryAfter ?? (error.status === 429 && attempt === ATTEMPTS - 2 ? LOCKOUT : backOff(attempt));
        if (!error.isPassing || attempt >= ATTEMPTS - 1 || Date.now() + wait >= deadline) throw error;
        if (wait >= 2000) this.reporter.note(`${error.message} Trying again in ${Math.round(wait / 1000)} s.`);
        await sleep(wait);
      }
    }
  }

  private async send(path: string, auth: AuthHeaders, call: Call): Promise<Uint8Array> {
    const { method = 'GET', deadline = Number.POSITIVE_INFINITY } = call;
    let response: Response;
    let body: Uint8Array;
    try {
      response = await fetch(this.baseUrl + path, {
        method,
        headers: { ...auth, 'content-type': 'application/json' },
        body: JSON.stringify(call.body),
        signal: AbortSignal.timeout(Math.max(0, Math.min(REQUEST_TIMEOUT, deadline - Date.now()))),
      });
      body = new Uint8Array(await response.arrayBuffer());
    } catch (error) {
      const { message, cause } = error as Error & { cause?: Error };
      throw new ApiError(`No reply from ${this.baseUrl}: ${cause?.message || message}.`, 0);
    }
    if (response.ok) return body;
    throw refusal(`${method} ${path}`, response.status, body, response.headers.get('retry-after'));
  }
}
