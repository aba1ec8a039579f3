import { decodeBase64 } from 'hono/utils/encode';
import { values } from '#rehearsal-index';
import { DEFAULT_INDEX, manifestKey } from '../format/keys.ts';
import { Manifest } from '../format/manifest.ts';
import { parseRequest } from '../search/parameters.ts';
import { search } from '../search/search.ts';
import { memoryStore } from '../search/store.ts';
import { createValueCache } from '../search/value-cache.ts';

/** Between them they have stems, a prefix, compounds, typos and a name. */
const QUERIES = ['reading the ind', 'read_index --dry-run', 'the mainfest', 'readIndx optoins', 'index'];

/**
 * Searches a small index that is part of the script. V8 compiles functions and patterns when they first run, which
 * would be most of the first request's CPU time. A request may have only 10 ms of that, while start-up has a second.
 * The routes cannot take part, because start-up may not make a `Response`.
 */
export async function rehearse(): Promise<void> {
  const stored = new Map(values.map(([key, text]) => [key, decodeBase64(text)]));
  const manifest = await Manifest.open(stored.get(manifestKey(DEFAULT_INDEX)) as Uint8Array);
  const access = { manifest, store: memoryStore(stored), cache: createValueCache() };
  for (const q of QUERIES) JSON.stringify((await search(access, parseRequest(new URLSearchParams({ q })))).response);
}
