import { fromUtf8, viewOf } from '../../src/format/bytes.ts';
import { ColumnChunk } from '../../src/format/column.ts';
import { isFamilyKey, Shard } from '../../src/format/dictionary.ts';
import { IndexError } from '../../src/format/errors.ts';
import { readFamily } from '../../src/format/family.ts';
import type { Manifest } from '../../src/format/manifest.ts';
import { PassageDirectory, PassageValue } from '../../src/format/passages.ts';
import { NO_ZONE } from '../../src/format/positions.ts';
import { END, PostingCursor } from '../../src/format/postings/cursor.ts';
import { type Binary, PostingList } from '../../src/format/postings/list.ts';
import type { Store } from '../../src/search/store.ts';
import { verified } from '../../src/search/values.ts';

type Read = (value: number) => Promise<Binary>;

function ensure(holds: boolean, fault: string): void {
  if (!holds) throw new IndexError('value_damaged', `The index is inconsistent: ${fault}. Build it again.`);
}

/** Decodes every posting, position, column and page, and throws an `IndexError` where they disagree. */
export async function checkStructure(manifest: Manifest, store: Store): Promise<void> {
  const read: Read = async (value) => {
    const key = manifest.keyOf(value);
    const bytes = await verified(key, await store.bytes(key));
    return { bytes, view: viewOf(bytes) };
  };
  await checkPassages(manifest, read);
  await checkColumns(manifest, read);
  await checkShards(manifest, read);
}

async function checkPassages({ header, passageStarts }: Manifest, read: Read): Promise<void> {
  const directory = new PassageDirectory(viewOf(passageStarts));
  let documents = 0;
  for (let value = 0; value < directory.count; value++) {
    const { document, section, stride } = directory.startOf(value);
    ensure(document === documents - (section + stride > 0 ? 1 : 0), `passage value ${value} starts at the wrong page`);
    const pages = new PassageValue(fromUtf8((await read(value)).bytes));
    for (let page = 0; page < pages.pageCount; page++) {
      ensure(pages.page(page).sectionCount > 0, `page ${document + page} has no section`);
    }
    documents = document + pages.pageCount;
  }
  ensure(documents === header.documents, `it has the text of ${documents} of its ${header.documents} pages`);
}

async function checkColumns({ header }: Manifest, read: Read): Promise<void> {
  for (const { key, values } of header.columns) {
    let documents = 0;
    for (const value of values) {
      const chunk = new ColumnChunk((await read(value)).bytes);
      const inRange = chunk.codes.every((code) => code <= chunk.values.length);
      ensure(inRange && chunk.firstDocument === documents, `a chunk of "${key}" is out of place`);
      documents += chunk.documentCount;
    }
    ensure(documents === header.documents, `"${key}" covers ${documents} of ${header.documents} pages`);
  }
}

async function checkShards({ header }: Manifest, read: Read): Promise<void> {
  let previous = '';
  for (const [number, start] of header.shardStarts.entries()) {
    const shard = new Shard((await read(header.firstShard + number)).bytes);
    const end = header.shardStarts[number + 1];
    const entries: [string, number][] = [];
    for (let more = shard.seek(''); more; more = shard.next()) entries.push([shard.key(), shard.payloadAt]);
    for (const [key, at] of entries) {
      ensure(key > previous && key >= start && (end === undefined || key < end), `"${key}" is out of order`);
      previous = key;
      if (isFamilyKey(key)) {
        ensure(readFamily(shard.bytes, at, key.slice(0, -1)).words.length > 0, `the stem "${key}" has no word`);
        continue;
      }
      const list = new PostingList(shard, at);
      for (const stream of [list.blocks, list.positions]) {
        for (let part = 0; part < stream.partCount; part++) {
          stream.values.push(await read(header.firstPart + stream.firstPart + part));
        }
      }
      checkList(key, list, header.documents);
    }
  }
}

function checkList(key: string, list: PostingList, documents: number): void {
  let count = 0;
  let sound = true;
  for (const cursor = new PostingCursor(list); cursor.document !== END; cursor.seek(cursor.document + 1), count++) {
    const positions = cursor.positions();
    for (positions.rewind(); positions.zone !== NO_ZONE; ) positions.nextZone();
    sound &&= cursor.document < documents && positions.at === positions.end;
  }
  ensure(sound && count === list.documents, `the postings of "${key}" do not add up`);
}
