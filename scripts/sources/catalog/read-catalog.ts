import type { Config } from '../../config/config.ts';
import type { SearchDocument } from '../../indexer/document.ts';
import { textChunks } from '../text-file.ts';
import { CatalogReader } from './catalog-reader.ts';
import { jsonLinesRecords } from './json-lines.ts';
import type { SourceRecord } from './record.ts';

function* documentsOf(
  records: Iterable<SourceRecord>,
  reader: CatalogReader,
  warnings: string[],
): Generator<SearchDocument> {
  for (const record of records) yield* reader.add(record);
  yield* reader.finish(warnings);
}

export async function readCatalog(
  file: string,
  config: Config,
  ids: Map<string, number>,
  warnings: string[],
): Promise<Iterable<SearchDocument>> {
  const chunks = textChunks(file, config.catalog.encoding);
  return documentsOf(jsonLinesRecords(chunks, file), new CatalogReader(config, ids, false), warnings);
}
