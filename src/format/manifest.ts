import { ANALYZER_VERSION } from '../analysis/version.ts';
import { ByteReader, ByteWriter, fromUtf8, toUtf8, viewOf } from './bytes.ts';
import { IndexError } from './errors.ts';
import { contentHash, HASH_BYTES, toHex, valueKey } from './keys.ts';
import type { Tuning } from './settings.ts';

export const FORMAT_VERSION = 1;

const MAGIC = 0x6d353265;
const HASH_AT = 12;
const BODY_AT = HASH_AT + HASH_BYTES;

export interface FieldStatistics {
  name: string;
  /** How many documents have the field, and their words in it all told. */
  documents: number;
  words: number;
}

export interface ColumnInfo {
  role: 'filter' | 'sort' | 'signal';
  key: string;
  numeric: boolean;
  /** Its chunks, in document order. */
  values: number[];
}

/** Numbers that stand for values are places in `ManifestContents.hashes`. */
export interface ManifestHeader {
  documents: number;
  /** Counting the text before any heading, so there is at least one for each document. */
  sections: number;
  private: boolean;
  origins: string[];
  fields: FieldStatistics[];
  tuning: Tuning;
  stemmers: string[];
  /** Pairs of a phrase's words, joined by spaces, and the phrases that it also finds. */
  synonyms: [string, string[]][];
  columns: ColumnInfo[];
  /** Pairs of the least word length in a lexicon value, and that value. */
  lexicon: [number, number][];
  /** The least key of each term shard, and the value of the first. The others follow it. */
  shardStarts: string[];
  firstShard: number;
  /** The values from here on hold the parts of lists that are too long for a shard. */
  firstPart: number;
}

export interface ManifestContents {
  header: ManifestHeader;
  /** The hash of every value, passage values first. */
  hashes: Uint8Array;
  /** The size of every value in kB, rounded up, as a u16. It tells what a query would cost before anything is read. */
  sizes: Uint8Array;
  /** Where each passage value starts: see passages.ts. */
  passageStarts: Uint8Array;
  /** A byte for each document: see traits.ts. */
  traits: Uint8Array;
}

export async function encodeManifest(contents: ManifestContents): Promise<Uint8Array> {
  const writer = new ByteWriter();
  writer.blob(toUtf8(JSON.stringify(contents.header)));
  writer.blob(contents.hashes);
  writer.blob(contents.sizes);
  writer.blob(contents.passageStarts);
  writer.blob(contents.traits);
  const body = writer.take();
  writer.uint(MAGIC, 4);
  writer.uint(FORMAT_VERSION, 2);
  writer.uint(ANALYZER_VERSION, 2);
  writer.uint(body.length, 4);
  writer.bytes(await contentHash(body));
  writer.bytes(body);
  return writer.take();
}

const damaged = (cause: string): IndexError =>
  new IndexError('value_damaged', `The index's manifest is damaged: ${cause}. Publish the index again.`);

/** The part of a manifest that has the same layout in every format version. */
export interface ManifestFrame {
  format: number;
  analyzer: number;
  /** Names the index's contents. */
  generation: string;
  /** This manifest alone. */
  bytes: Uint8Array;
  /** What follows it, which is the previous manifest when `publish` has attached one. */
  rest: Uint8Array;
}

export function readManifestFrame(stored: Uint8Array): ManifestFrame {
  const view = viewOf(stored);
  if (stored.length < BODY_AT || view.getUint32(0, true) !== MAGIC) throw damaged('it does not start as one');
  const end = BODY_AT + view.getUint32(8, true);
  if (end > stored.length) throw damaged('it is cut short');
  return {
    format: view.getUint16(4, true),
    analyzer: view.getUint16(6, true),
    generation: toHex(stored.subarray(HASH_AT, BODY_AT)),
    bytes: stored.subarray(0, end),
    rest: stored.subarray(end),
  };
}

/** The root of one index: its statistics and settings, and what routes a term or a page to its key. */
export class Manifest implements ManifestContents {
  readonly frame: ManifestFrame;
  readonly header: ManifestHeader;
  readonly hashes: Uint8Array;
  readonly sizes: Uint8Array;
  readonly passageStarts: Uint8Array;
  readonly traits: Uint8Array;
  private readonly keys: string[];

  private constructor(frame: ManifestFrame) {
    const reader = new ByteReader(frame.bytes, BODY_AT);
    this.frame = frame;
    this.header = JSON.parse(fromUtf8(reader.blob()));
    this.hashes = reader.blob();
    this.sizes = reader.blob();
    this.passageStarts = reader.blob();
    this.traits = reader.blob();
    this.keys = new Array(this.hashes.length / HASH_BYTES);
  }

  /** Opens the first manifest in `stored`, or throws an `IndexError`. */
  static async open(stored: Uint8Array): Promise<Manifest> {
    const frame = readManifestFrame(stored);
    if (frame.format !== FORMAT_VERSION || frame.analyzer !== ANALYZER_VERSION) {
      throw new IndexError(
        'version_mismatch',
        `The index has format ${frame.format} and analyzer ${frame.analyzer}, but this edge25 reads format ` +
          `${FORMAT_VERSION} and analyzer ${ANALYZER_VERSION}. Run "edge25 deploy" to bring both up to date.`,
      );
    }
    if (toHex(await contentHash(frame.bytes.subarray(BODY_AT))) !== frame.generation) {
      throw damaged('its checksum does not match');
    }
    return new Manifest(frame);
  }

  keyOf(value: number): string {
    this.keys[value] ??= valueKey(this.hashes.subarray(value * HASH_BYTES, (value + 1) * HASH_BYTES));
    return this.keys[value];
  }

  bytesOf(value: number): number {
    return (this.sizes[2 * value] + 256 * this.sizes[2 * value + 1]) * 1024;
  }

  /** Every key that this index needs, but for the manifest's own. */
  valueKeys(): Set<string> {
    return new Set(Array.from({ length: this.keys.length }, (_, value) => this.keyOf(value)));
  }
}
