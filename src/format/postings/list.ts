import { ByteReader } from '../bytes.ts';
import { countBits, type Frequencies, readFrequencies, skipByField } from '../frequencies.ts';
import { BOUND_BYTES, SKIP_BLOCK_AT, SKIP_BOUNDS_AT, SKIP_POSITIONS_AT } from './layout.ts';

/** A stored value, ready to be read by byte or by word. */
export interface Binary {
  bytes: Uint8Array;
  view: DataView;
}

/** A list's blocks, or its positions. */
export interface Stream {
  /** The values that hold it. For a list in parts, whoever reads the list fetches these and puts them here. */
  values: Binary[];
  /** The numbers of its parts: none when it lies in its shard. */
  firstPart: number;
  partCount: number;
  blocksInValue: number;
}

/** The head of a posting list, read in place. */
export class PostingList {
  readonly documents: number;
  /** One bit for each field that has the term. */
  readonly fields: number;
  readonly blockCount: number;
  readonly blocks: Stream;
  readonly positions: Stream;
  readonly view: DataView;
  private readonly bytes: Uint8Array;
  private readonly at: number;
  private readonly skipAt: number;
  private readonly skipBytes: number;
  /** What the skip table's offsets count from. */
  private readonly blocksBase: number = 0;
  private readonly positionsBase: number = 0;

  constructor(shard: Binary, at: number) {
    const reader = new ByteReader(shard.bytes, at);
    this.view = shard.view;
    this.bytes = shard.bytes;
    this.at = at;
    this.documents = reader.varint();
    this.fields = reader.varint();
    skipByField(reader, this.documents, this.fields);
    const shape = reader.varint();
    const blockCount = shape >> 1;
    this.blockCount = blockCount;
    this.skipAt = reader.at;
    this.skipBytes = SKIP_BOUNDS_AT + BOUND_BYTES * countBits(this.fields);
    if (blockCount > 1) reader.at += blockCount * this.skipBytes;
    if (shape & 1) {
      this.blocks = inParts(reader.varint(), reader.varint(), blockCount);
      this.positions = inParts(this.blocks.firstPart + this.blocks.partCount, reader.varint(), blockCount);
    } else {
      const blocksLength = reader.varint();
      this.blocksBase = reader.at;
      this.positionsBase = reader.at + blocksLength;
      this.blocks = { values: [shard], firstPart: 0, partCount: 0, blocksInValue: blockCount };
      this.positions = this.blocks;
    }
  }

  frequencies(): Frequencies {
    return readFrequencies(new ByteReader(this.bytes, this.at));
  }

  /** Only a list of several blocks has this and `boundsAt`. */
  lastDocument(block: number): number {
    return this.view.getInt32(this.skipAt + block * this.skipBytes, true);
  }

  boundsAt(block: number): number {
    return this.skipAt + block * this.skipBytes + SKIP_BOUNDS_AT;
  }

  blockAt(block: number): number {
    return this.blocksBase + this.offset(block, SKIP_BLOCK_AT);
  }

  positionsAt(block: number): number {
    return this.positionsBase + this.offset(block, SKIP_POSITIONS_AT);
  }

  /** The first block from `block` on that may hold `document` or a later one, or `blockCount`. */
  blockFor(document: number, block: number): number {
    if (this.blockCount === 1) return block;
    let found = block;
    while (found < this.blockCount && this.lastDocument(found) < document) found++;
    return found;
  }

  private offset(block: number, column: number): number {
    return block === 0 ? 0 : this.view.getInt32(this.skipAt + block * this.skipBytes + column, true);
  }
}

function inParts(firstPart: number, blocksInValue: number, blockCount: number): Stream {
  return { values: [], firstPart, partCount: Math.ceil(blockCount / blocksInValue), blocksInValue };
}

export const valueHolding = (stream: Stream, block: number): Binary =>
  stream.values[(block / stream.blocksInValue) | 0];
