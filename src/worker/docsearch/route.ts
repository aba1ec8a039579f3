import { bodyLimit } from 'hono/body-limit';
import { DEFAULT_INDEX } from '../../format/keys.ts';
import { LIMITS } from '../../search/limits.ts';
import { type Condition, DEFAULT_REQUEST, type SearchRequest } from '../../search/request.ts';
import { HttpError } from '../errors.ts';
import type { Searcher } from '../searcher.ts';
import { reply, type WorkerContext } from '../visit.ts';
import { type ReplyFormat, renderResult } from './reply.ts';
import { type DocSearchRequest, parseBody } from './request.ts';

const MAX_BODY_BYTES = 64 * 1024;

const limitBody = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError: () => {
    throw new HttpError(413, 'body_too_large', 'The request body is over the limit of 64 kB.');
  },
});

/** A theme sends its filters whether or not the site's pages carry them, so those on unknown keys are dropped. */
function toSearchRequest(asked: DocSearchRequest, keys: string[]): SearchRequest {
  const known = ({ key, value }: Condition): Condition[] => {
    if (keys.includes(key)) return [{ key, value }];
    return key === 'language' && keys.includes('lang') ? [{ key: 'lang', value }] : [];
  };
  return {
    ...DEFAULT_REQUEST,
    query: asked.query,
    limit: asked.hitsPerPage,
    offset: asked.page * asked.hitsPerPage,
    filters: asked.facetFilters.map((group) => group.flatMap(known)).filter((group) => group.length > 0),
    facets: keys
      .filter((key) => asked.facets?.some((wanted) => wanted === key || wanted === '*'))
      .slice(0, LIMITS.facets),
  };
}

async function answer(context: WorkerContext, searcher: Searcher, asked: DocSearchRequest): Promise<string> {
  const { indexName, page, hitsPerPage, tags, snippetWords } = asked;
  // Any other name is the one that the site had at Algolia. Reading both manifests at once saves that case a round.
  const names = [...new Set([indexName || DEFAULT_INDEX, DEFAULT_INDEX])];
  const [isOurs] = await Promise.allSettled(names.map((name) => searcher.has(context, name)));
  if (isOurs.status === 'rejected') throw isOurs.reason;
  const index = isOurs.value ? names[0] : DEFAULT_INDEX;
  const keys = (await searcher.describe(context, index)).filters.map(({ key }) => key);
  const site = context.req.header('Origin')?.match(/^https?:\/\/[^/]+$/)?.[0];
  const format: ReplyFormat = { indexName, page, hitsPerPage, tags, snippetWords, wantsFacets: !!asked.facets, site };
  const { body } = await searcher.search(context, {
    index,
    request: toSearchRequest(asked, keys),
    rendering: { key: `docsearch${JSON.stringify(format)}`, render: (result) => renderResult(result, format) },
  });
  return body;
}

/** Algolia's multi-query endpoint, as far as DocSearch uses it. */
export async function docSearchRoute(context: WorkerContext, searcher: Searcher): Promise<Response> {
  await limitBody(context, async () => {});
  const results: string[] = [];
  // One at a time, so that a full body needs no more memory than its costliest search.
  for (const asked of parseBody(await context.req.text())) results.push(await answer(context, searcher, asked));
  return reply(context, `{"results":[${results.join(',')}]}`);
}
