import type { Config } from '../../config/config.ts';
import type { SearchDocument } from '../../indexer/document.ts';
import { textChunks } from '../text-file.ts';
import { CatalogReader } from './catalog-reader.ts';
import { jsonLinesRecords } from './json-lines.ts';
import type { SourceRecord } from './record.ts';

const TABLE = /\.[ct]sv$/i;

async function recordsOf(file: string, config: Config): Promise<Iterable<SourceRecord>> {
  const open = (): Iterable<string> => textChunks(file, config.catalog.encoding);
  const [start = ''] = open();
  if (start === '') return [];
  if (TABLE.test(file)) return (await import('./csv.ts')).csvRecords(open(), start, file, config);
  // A list, or records that span lines, are JSON whatever the file is called.
  const isList = /^\s*\[/.test(start);
  if (!/\.json$/i.test(file) && !isList && !/^\s*\{ *\n/.test(start)) return jsonLinesRecords(open(), file);
  return (await import('./json.ts')).jsonRecords(open, file, config.catalog, isList);
}

function* documentsOf(
  records: Iterable<SourceRecord>,
  reader: CatalogReader,
  warnings: string[],
): Generator<SearchDocument> {
  for (const record of records) yield* reader.add(record);
  yield* reader.finish(warnings);
}

/** Streams the records of a JSON, JSON Lines or CSV file as documents, in the file's order. */
export async function readCatalog(
  file: string,
  config: Config,
  ids: Map<string, number>,
  warnings: string[],
): Promise<Iterable<SearchDocument>> {
  return documentsOf(await recordsOf(file, config), new CatalogReader(config, ids, TABLE.test(file)), warnings);
}
