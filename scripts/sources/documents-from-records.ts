import type { Config } from '../config/config.ts';
import type { SearchDocument } from '../indexer/document.ts';
import { CatalogReader } from './catalog/catalog-reader.ts';

/** Turns plain objects from code into documents, by the rules of a catalog file. */
export async function* documentsFromRecords(
  records: Iterable<unknown> | AsyncIterable<unknown>,
  config: Config,
  warnings: string[] = [],
): AsyncGenerator<SearchDocument> {
  const reader = new CatalogReader(config, new Map(), false);
  let position = 0;
  for await (const fields of records)
    yield* reader.add({ fields, source: 'records', unit: 'record', position: ++position });
  yield* reader.finish(warnings);
}
