import { ByteReader } from '../format/bytes.ts';
import { familyKey, lastRange, type Shard } from '../format/dictionary.ts';
import { type Family, readFamily } from '../format/family.ts';
import { PostingList, type Stream } from '../format/postings/list.ts';
import { PART, SHARD, type Values } from './values.ts';

/** Looks terms up in whichever shards are at hand. While `values` misses any, "not found" means "not known yet". */
export class Dictionary {
  readonly values: Values;
  private readonly lists = new Map<string, PostingList | undefined>();

  constructor(values: Values) {
    this.values = values;
  }

  list(key: string): PostingList | undefined {
    const known = this.lists.get(key);
    if (known || this.lists.has(key)) return known;
    const shard = this.shard(this.shardFor(key));
    const list = shard?.find(key) ? new PostingList(shard, shard.payloadAt) : undefined;
    this.lists.set(key, list);
    return list;
  }

  /** The list of the entry that `scan` gave. */
  listAt(key: string, shard: Shard, payloadAt: number): PostingList {
    const list = this.lists.get(key) ?? new PostingList(shard, payloadAt);
    this.lists.set(key, list);
    return list;
  }

  family(stem: string): Family | undefined {
    const key = familyKey(stem);
    const shard = this.shard(this.shardFor(key));
    if (shard?.find(key)) return readFamily(shard.bytes, shard.payloadAt, stem);
    const list = this.list(stem);
    return list && { frequencies: list.frequencies(), words: [stem] };
  }

  /** Visits each word that starts with `prefix`, with its shard standing on it. `visit` must look nothing up. */
  scan(prefix: string, mostShards: number, visit: (shard: Shard) => void): void {
    const { shardStarts } = this.values.manifest.header;
    const first = this.shardFor(prefix);
    for (let number = first; number < first + mostShards; number++) {
      if (number > first && !shardStarts[number]?.startsWith(prefix)) break;
      scanShard(this.shard(number), prefix, visit);
    }
  }

  /** As `scan`, but only in the shard where `neighbour` would be, so it costs no further read. */
  scanNear(neighbour: string, prefix: string, visit: (shard: Shard) => void): void {
    scanShard(this.shard(this.shardFor(neighbour)), prefix, visit);
  }

  /** Asks for the parts of a long list's blocks or positions, and tells whether they are all at hand. */
  attach(stream: Stream): boolean {
    if (stream.values.length > 0) return true;
    const first = this.values.manifest.header.firstPart + stream.firstPart;
    const parts = Array.from({ length: stream.partCount }, (_, part) => this.values.get(first + part, PART));
    if (!parts.every((part) => part !== undefined)) return false;
    stream.values = parts;
    return true;
  }

  private shardFor(key: string): number {
    const { shardStarts } = this.values.manifest.header;
    return lastRange(shardStarts.length, (number) => shardStarts[number] <= key);
  }

  private shard(number: number): Shard | undefined {
    return this.values.get(this.values.manifest.header.firstShard + number, SHARD);
  }
}

function scanShard(shard: Shard | undefined, prefix: string, visit: (shard: Shard) => void): void {
  for (let more = shard?.seek(prefix); shard && more && shard.keyExtendsSought(); more = shard.next()) {
    if (shard.keyIsWord()) visit(shard);
  }
}

/** The start of the entry that the shard stands on: in how many documents the word is, and in which fields. */
export function peekFrequencies(shard: Shard): [documents: number, fields: number] {
  const reader = new ByteReader(shard.bytes, shard.payloadAt);
  return [reader.varint(), reader.varint()];
}
