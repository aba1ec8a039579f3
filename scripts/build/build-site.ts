import type { BuildFlags } from '../cli/build-flags.ts';
import type { IndexSummary, ValueSink } from '../indexer/build-index.ts';

/** Builds the inputs into `sink`, with progress and a summary on stderr. */
export declare function buildSite(inputs: string[], flags: BuildFlags, sink: ValueSink): Promise<IndexSummary>;

/** Every KV value of the index, by key. `openIndex(memoryStore(values), place)` makes it searchable. */
export async function buildInMemory(inputs: string[], flags: BuildFlags): Promise<Map<string, Uint8Array>> {
  const values = new Map<string, Uint8Array>();
  await buildSite(inputs, flags, (key, bytes) => values.set(key, bytes));
  return values;
}
