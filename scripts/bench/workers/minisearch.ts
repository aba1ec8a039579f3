import MiniSearch from 'minisearch';
import type { KvReader } from '../../../src/worker/bindings.ts';
import { MINISEARCH_OPTIONS, MINISEARCH_PARTS } from '../peers/minisearch.ts';
import { queryIn, withProbes } from './probe.ts';

let index: MiniSearch | undefined;

async function load(kv: KvReader): Promise<MiniSearch> {
  const parts = await Promise.all(MINISEARCH_PARTS.map((key) => kv.get([key], { type: 'text', cacheTtl: 60 })));
  return MiniSearch.loadJSON(parts.flatMap((part) => [...part.values()]).join(''), MINISEARCH_OPTIONS);
}

export default withProbes({
  async fetch(request, env) {
    index ??= await load(env.INDEX);
    const results = index.search(queryIn(request));
    const hits = results.slice(0, 10).map(({ id, title, score }) => ({ id, title, score }));
    return Response.json({ total: results.length, hits });
  },
});
