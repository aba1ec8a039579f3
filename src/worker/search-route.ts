import { DEFAULT_INDEX } from '../format/keys.ts';
import { Parameters, parseRequest } from '../search/parameters.ts';
import type { Rendering } from './question.ts';
import type { Searcher } from './searcher.ts';
import { Visit, type WorkerContext } from './visit.ts';

const AS_JSON: Rendering = { key: 'search', render: ({ response }) => JSON.stringify(response) };

export function parametersOf(context: WorkerContext): Parameters {
  const { url } = context.req;
  const start = url.indexOf('?');
  return new Parameters(start < 0 ? [] : new URLSearchParams(url.slice(start)));
}

export const indexNameIn = (parameters: Parameters): string => parameters.one('index') ?? DEFAULT_INDEX;

/** Two 32-bit multiplicative hashes of an answer's key, which is far shorter than its body. */
function entityTag(key: string): string {
  let low = 0x811c9dc5;
  let high = 0;
  for (let i = 0; i < key.length; i++) {
    low = Math.imul(low ^ key.charCodeAt(i), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ key.charCodeAt(i), 0x5bd1e995);
  }
  return `"${(high >>> 0).toString(36)}-${(low >>> 0).toString(36)}"`;
}

export async function searchRoute(context: WorkerContext, searcher: Searcher): Promise<Response> {
  const parameters = parametersOf(context);
  const request = parseRequest(parameters);
  const cache = parameters.isOn('cache', true);
  const index = indexNameIn(parameters);
  const { body, reuse } = await searcher.search(context, { index, request, rendering: AS_JSON, cache });
  const visit = Visit.of(context);
  if (!reuse) return visit.reply(body);
  const tag = entityTag(reuse.key);
  // Looking for the quoted tag finds it in a list too, and after the W/ that Cloudflare adds when it compresses.
  const unchanged = visit.header('If-None-Match')?.includes(tag);
  return visit.reply(unchanged ? null : body, unchanged ? 304 : 200, reuse.maxAge, { ETag: tag });
}
