import { IndexError } from '../format/errors.ts';
import type { Manifest } from '../format/manifest.ts';
import { RequestError, type SearchRequest } from '../search/request.ts';
import type { SearchResult } from '../search/result.ts';
import type { ValueCache } from '../search/value-cache.ts';
import { authorize } from './access.ts';
import { HttpError } from './errors.ts';
import type { HeldIndex } from './held-index.ts';
import { SHORTEST_TTL, VALUE_TTL } from './kv-reads.ts';
import { searchInScope } from './scope.ts';
import type { Visit } from './visit.ts';

/**
 * Runs the whole request on the current index or, where KV does not have all of that yet, on the previous one.
 * The visit must have passed the current index's access rule.
 */
export async function searchWholeIndex(
  visit: Visit,
  index: HeldIndex,
  cache: ValueCache,
  request: SearchRequest,
): Promise<{ result: SearchResult; manifest: Manifest }> {
  const run = async (manifest: Manifest, cacheTtl: number): ReturnType<typeof searchWholeIndex> => ({
    result: await searchInScope({ manifest, store: visit.reads.store(cacheTtl), cache }, request),
    manifest,
  });
  let fault: IndexError | undefined;
  // KV caches a miss for as long as a hit, and only a read with a shorter lifetime looks again.
  for (const cacheTtl of [VALUE_TTL, SHORTEST_TTL]) {
    try {
      return await run(index.manifest, cacheTtl);
    } catch (error) {
      if (!(error instanceof IndexError)) throw error;
      fault = error;
    }
  }
  const previous = await index.previous();
  if (!previous) throw fault;
  try {
    await authorize(visit, previous.header);
    visit.usedPrevious = true;
    return await run(previous, SHORTEST_TTL);
  } catch (error) {
    // The visitor asked the current index, so a refusal by the previous one is not the visitor's to mend.
    throw error instanceof RequestError || error instanceof HttpError ? fault : error;
  }
}
