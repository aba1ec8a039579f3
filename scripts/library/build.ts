import { FolderWriter } from '../build/folder-writer.ts';
import { indexSettings } from '../config/index-settings.ts';
import { parseConfig } from '../config/parse-config.ts';
import type { ConfigFile } from '../config/schema.ts';
import { buildIndex, type IndexSummary, type ValueSink } from '../indexer/build-index.ts';
import { documentsFromRecords } from '../sources/documents-from-records.ts';

export type { ConfigFile as BuildConfig };

export interface BuildOptions {
  /** What edge25.config.json would hold. No file is read. */
  config?: ConfigFile;
  /** A folder to write the index to, as `edge25 build --out` does, in place of returning its values. */
  out?: string;
}

export interface BuildResult extends IndexSummary {
  /** Each KV value by its key, the manifest last. Empty when `out` is given. */
  values: Map<string, Uint8Array>;
  warnings: string[];
}

/** Indexes plain objects by the rules of a catalog file: each needs an `id`, and may have `url`, `title` and `text`. */
export async function build(
  documents: Iterable<object> | AsyncIterable<object>,
  options: BuildOptions = {},
): Promise<BuildResult> {
  const config = parseConfig(options.config ?? {});
  const values = new Map<string, Uint8Array>();
  const warnings: string[] = [];
  const indexInto = (sink: ValueSink): Promise<IndexSummary> =>
    buildIndex(documentsFromRecords(documents, config, warnings), indexSettings(config), sink);
  // Each value is copied, because some come as Buffers that share their memory with others.
  if (options.out === undefined)
    return { ...(await indexInto((key, bytes) => values.set(key, new Uint8Array(bytes)))), values, warnings };
  const { result, removeStale } = await FolderWriter.write(options.out, indexInto);
  await removeStale();
  return { ...result, values, warnings };
}
