import { analyze } from '../../src/analysis/analyze.ts';
import { phraseKey } from '../../src/analysis/phrase-key.ts';
import { loadStemmer, type Stemmer, stemmerFor } from '../../src/analysis/stemmers.ts';
import { ByteWriter } from '../../src/format/bytes.ts';
import { DEFAULT_INDEX, manifestKey } from '../../src/format/keys.ts';
import { encodeManifest, type ManifestHeader } from '../../src/format/manifest.ts';
import { encodePassageStarts } from '../../src/format/passages.ts';
import { BUILT_IN_FIELDS, MAX_FIELDS } from '../../src/format/settings.ts';
import { encodeTraits } from '../../src/format/traits.ts';
import { UserError } from '../user-error.ts';
import { Columns } from './columns.ts';
import type { SearchDocument } from './document.ts';
import type { IndexSettings, Synonym } from './index-settings.ts';
import { Inverter } from './inverter.ts';
import { writeLexicon } from './lexicon-values.ts';
import { PassageWriter } from './passage-writer.ts';
import { priorFor } from './prior.ts';
import { TermEntries } from './term-entries.ts';
import { writeTermShards } from './term-shards.ts';
import { ValueGroup, type ValueSink } from './value-group.ts';

export type { ValueSink };

export interface IndexSummary {
  pages: number;
  terms: number;
  keys: number;
  bytes: number;
}

/** The size that values of each kind aim for in a large index. Tests shrink them, to make a small corpus cross keys. */
const VALUE_BYTES = { shard: 160 * 1024, part: 512 * 1024, passages: 64 * 1024, table: 768 * 1024 };

const MAX_DOCUMENTS = 10_000_000;

export async function buildIndex(
  documents: Iterable<SearchDocument> | AsyncIterable<SearchDocument>,
  settings: IndexSettings,
  sink: ValueSink,
  valueBytes = VALUE_BYTES,
): Promise<IndexSummary> {
  const { extraFields = [] } = settings;
  const mostExtra = MAX_FIELDS - BUILT_IN_FIELDS.length;
  if (extraFields.length > mostExtra) throw new UserError(`At most ${mostExtra} further fields can be searchable.`);

  const written = new Set<string>();
  let bytes = 0;
  const store: ValueSink = (key, value) => {
    if (written.has(key)) return;
    written.add(key);
    bytes += value.length;
    sink(key, value);
  };
  const groups = Array.from({ length: 4 }, () => new ValueGroup(store));
  const [passageValues, tables, shards, parts] = groups;

  const inverter = new Inverter(extraFields);
  const passages = new PassageWriter(passageValues, valueBytes.passages);
  const columns = await Columns.create(settings);
  const stemmers = new Map<string, Stemmer>();
  const traits = new ByteWriter();
  let traitsEnd = 0;
  for await (const document of documents) {
    const number = inverter.documents;
    if (number === MAX_DOCUMENTS) throw new UserError(`An index holds at most ${MAX_DOCUMENTS} pages or records.`);
    const language = stemmerFor(document.language);
    if (language && !stemmers.has(language)) stemmers.set(language, await loadStemmer(language));
    passages.add(document, inverter.add(document, stemmers.get(language ?? '')));
    columns.add(number, document);
    const isCopy = number > 0 && document.copyOfPrevious === true;
    traits.uint(encodeTraits(priorFor(document), isCopy), 1);
    if (traits.data[number] !== 0) traitsEnd = number + 1;
  }
  passages.finish();

  const storePart = (part: Uint8Array): number => parts.store(part, () => 'The places of one word');
  const entries = new TermEntries(inverter, { partBytes: valueBytes.part, storePart });
  const shardStarts = writeTermShards(entries, valueBytes.shard, shards);
  const lexicon = writeLexicon(entries.spelledWords, valueBytes.table, tables);
  const columnInfos = columns.write(inverter.documents, valueBytes.table, tables);

  const firstTable = passageValues.count;
  const header: ManifestHeader = {
    documents: inverter.documents,
    sections: inverter.sections,
    private: settings.private ?? false,
    origins: settings.origins ?? [],
    fields: inverter.fields,
    tuning: settings.tuning ?? {},
    stemmers: [...stemmers.keys()],
    synonyms: keyedSynonyms(settings.synonyms ?? [], [...stemmers.values()]),
    columns: columnInfos.map((info) => ({ ...info, values: info.values.map((value) => firstTable + value) })),
    lexicon: lexicon.map(([length, value]) => [length, firstTable + value]),
    shardStarts,
    firstShard: firstTable + tables.count,
    firstPart: firstTable + tables.count + shards.count,
  };
  const manifest = await encodeManifest({
    header,
    hashes: Buffer.concat(groups.map((group) => group.hashes.take())),
    sizes: Buffer.concat(groups.map((group) => group.sizes.take())),
    passageStarts: encodePassageStarts(passages.starts),
    traits: traits.data.subarray(0, traitsEnd),
  });
  store(manifestKey(DEFAULT_INDEX), manifest);
  return { pages: inverter.documents, terms: entries.wordCount, keys: written.size, bytes };
}

function keyedSynonyms(synonyms: Synonym[], stemmers: Stemmer[]): [string, string[]][] {
  const byKey = new Map<string, string[]>();
  for (const { from, to } of synonyms) {
    const key = phraseKey(analyze(from), stemmers);
    byKey.set(key, [...new Set([...(byKey.get(key) ?? []), ...to])]);
  }
  return [...byKey];
}
