import { timingSafeEqual } from 'hono/utils/buffer';
import type { ManifestHeader } from '../format/manifest.ts';
import type { Bindings } from './bindings.ts';
import { HttpError } from './errors.ts';
import type { Visit } from './visit.ts';

function checkOrigin(visit: Visit, origins: string[]): void {
  const origin = visit.header('Origin');
  visit.allowedOrigin = undefined;
  if (origin === null) return;
  if (!origins.includes(origin) && origin !== new URL(visit.context.req.url).origin) {
    throw new HttpError(403, 'origin_not_allowed', 'This origin is not among the "origins" of the index.');
  }
  visit.allowedOrigin = origin;
}

async function checkToken(visit: Visit): Promise<void> {
  const secret = visit.context.env.EDGE25_TOKEN?.trim();
  if (!secret) {
    throw new HttpError(
      503,
      'token_not_set',
      'The index is private and the Worker has no token. Run "wrangler secret put EDGE25_TOKEN".',
    );
  }
  const token = /^Bearer +(.+)$/i.exec(visit.header('Authorization') ?? '')?.[1];
  if (token === undefined || !(await timingSafeEqual(secret, token))) {
    throw new HttpError(401, 'unauthorized', 'The index is private. Send its token as "Authorization: Bearer TOKEN".', {
      'WWW-Authenticate': 'Bearer',
    });
  }
}

/** The one access rule, which every index passes before anything of it is served. Throws an `HttpError`. */
export async function authorize(visit: Visit, index: ManifestHeader): Promise<void> {
  if (!index.private && index.origins.length === 0) return;
  visit.restricted = true;
  visit.isPrivate ||= index.private;
  if (index.origins.length > 0) checkOrigin(visit, index.origins);
  if (index.private) await checkToken(visit);
}

async function askLimiter(visit: Visit, limiter: NonNullable<Bindings['RATE_LIMITER']>): Promise<void> {
  const key = visit.header('CF-Connecting-IP') ?? 'unknown';
  // A limiter that fails must not take search down with it.
  const { success } = await limiter.limit({ key }).catch(() => ({ success: true }));
  if (!success)
    throw new HttpError(429, 'rate_limited', 'Too many requests. Try again shortly.', { 'Retry-After': '10' });
}

/** Counts the request against the rate limit of its address, if a limiter is bound. */
export function admit(visit: Visit): Promise<void> | undefined {
  const limiter = visit.context.env?.RATE_LIMITER;
  if (limiter) visit.admitted ??= askLimiter(visit, limiter);
  return visit.admitted;
}
