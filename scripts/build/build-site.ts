import type { BuildFlags } from '../cli/build-flags.ts';
import { indexSettings } from '../config/index-settings.ts';
import { type Config, loadConfig } from '../config/load.ts';
import { buildIndex, type IndexSummary, type ValueSink } from '../indexer/build-index.ts';
import { readSources, type SourceReport } from '../sources/read-sources.ts';
import { counted } from '../terminal.ts';
import { throttled, withProgress } from './progress.ts';
import { formatSummary } from './summary.ts';

export interface BuiltSite extends IndexSummary, SourceReport {
  config: Config;
  milliseconds: number;
}

/** Builds the inputs into `sink`. It prints nothing, and tells `onProgress` a line of text now and then. */
export async function indexInputs(
  inputs: string[],
  flags: BuildFlags,
  sink: ValueSink,
  onProgress: (line: string) => void,
): Promise<BuiltSite> {
  const start = performance.now();
  const config = await loadConfig(flags);
  const progress = throttled(onProgress);
  let read = '';
  let values = 0;
  const { documents, report } = readSources(inputs, config, (done, total) => {
    read = total === undefined ? `Read ${done} records` : `Read ${done} of ${total} files`;
    progress(read);
  });
  const summary = await buildIndex(documents, indexSettings(config), (key, bytes) => {
    sink(key, bytes);
    values++;
    progress(`${read ? `${read}, wrote` : 'Wrote'} ${counted(values, 'value')}`);
  });
  return { ...summary, ...report, config, milliseconds: performance.now() - start };
}

/** Builds the inputs into `sink`, with progress and a summary on stderr. */
export async function buildSite(inputs: string[], flags: BuildFlags, sink: ValueSink): Promise<BuiltSite> {
  const built = await withProgress((show) => indexInputs(inputs, flags, sink, show));
  console.error(formatSummary(built, flags));
  return built;
}

/** Every KV value of the index, by key. `openIndex(memoryStore(values), place)` makes it searchable. */
export async function buildInMemory(inputs: string[], flags: BuildFlags): Promise<Map<string, Uint8Array>> {
  const values = new Map<string, Uint8Array>();
  await buildSite(inputs, flags, (key, bytes) => values.set(key, bytes));
  return values;
}
