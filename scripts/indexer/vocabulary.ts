import { analyzeChunk } from '../../src/analysis/analyze.ts';
import { type Stemmer, stemsOf } from '../../src/analysis/stemmers.ts';
import { nameOf, smallestParts, type Token, type Word } from '../../src/analysis/word.ts';
import { MAX_KEY_LENGTH, nameKey } from '../../src/format/dictionary.ts';
import { Families } from './families.ts';
import { IntList } from './int-list.ts';
import { Term, Terms } from './terms.ts';
import { TextBatch } from './text-batch.ts';
import { TextTable } from './text-table.ts';

/** A chunk's record. `stemmed` has a bit for each stemmer that has met it, and `name` is a term, or -1 until needed. */
export enum Chunk {
  positions = 0,
  tokenCount = 1,
  stemmed = 2,
  name = 3,
  tokens = 4,
}
export enum ChunkToken {
  term = 0,
  position = 1,
  span = 2,
  start = 3,
  size = 4,
}

/** Chunks repeat, so each is analysed once. Past this many numbers, the memory starts again. */
const RECORDS_HELD = 16_000_000;
const PREFETCHED_CHUNKS = 128;
const NAME_END = nameKey('');

/** Turns text into numbered terms, and gathers the words that share a stem. */
export class Vocabulary {
  readonly terms = new Terms();
  readonly families = new Families(this.terms);
  /** The chunks of the text that was read last, and where the record of each starts in `records`. */
  readonly chunks = new TextBatch();
  readonly chunkRecords = new IntList();
  private table = new TextTable();
  private readonly scratch = new TextBatch();
  private readonly stemmerBits = new Map<Stemmer, number>();
  private stemmers: Stemmer[] = [];
  private stemmerBit = 0;

  get records(): Int32Array {
    return this.table.records.data;
  }

  /** Call between documents. Records from before may be gone afterwards. */
  startDocument(stemmer: Stemmer | undefined): void {
    if (stemmer && !this.stemmerBits.has(stemmer)) this.stemmerBits.set(stemmer, 1 << this.stemmerBits.size);
    this.stemmers = stemmer ? [stemmer] : [];
    this.stemmerBit = stemmer ? (this.stemmerBits.get(stemmer) as number) : 0;
    if (this.table.records.length >= RECORDS_HELD) this.table = new TextTable();
  }

  read(text: string): void {
    const { chunks, chunkRecords, table } = this;
    chunks.cutIntoChunks(text);
    const { count } = chunks;
    chunkRecords.reserve(count);
    for (let chunk = 0; chunk < count; chunk++) {
      if (chunk % PREFETCHED_CHUNKS === 0) table.prefetch(chunks, chunk, Math.min(count, chunk + PREFETCHED_CHUNKS));
      let record = table.find(chunks, chunk);
      if (record < 0 || (~this.records[record + Chunk.stemmed] & this.stemmerBit) !== 0) {
        record = this.analyze(chunk, record);
      }
      chunkRecords.data[chunk] = record;
    }
  }

  /** The term for the text that was read last as a whole, or -1. */
  nameTerm(): number {
    const { chunks, records, scratch, terms } = this;
    scratch.clear();
    for (let chunk = 0; chunk < chunks.count; chunk++) {
      const at = this.chunkRecords.data[chunk] + Chunk.name;
      if (records[at] < 0) records[at] = terms.numberOfText(nameOf(analyzeChunk(chunks.textOf(chunk))));
      if (scratch.length > 0 && terms.lengthOf(records[at]) > 0) scratch.write(' ');
      terms.writeTo(scratch, records[at]);
    }
    if (scratch.length === 0 || scratch.length >= MAX_KEY_LENGTH) return -1;
    return terms.numberOf(scratch, scratch.add(NAME_END));
  }

  /** Fills the record of a chunk that is new, or new in the document's language. */
  private analyze(chunk: number, known: number): number {
    const { scratch } = this;
    const words = analyzeChunk(this.chunks.textOf(chunk));
    scratch.clear();
    for (const { tokens } of words) for (const { text } of tokens) scratch.add(text);
    this.terms.table.prefetch(scratch, 0, scratch.count);
    const size = Chunk.tokens + scratch.count * ChunkToken.size;
    const record = known < 0 ? this.table.add(this.chunks, chunk, size) : known;
    this.fill(record, words);
    return record;
  }

  private fill(record: number, words: Word[]): void {
    const { records } = this;
    let positions = 0;
    let count = 0;
    let name = -1;
    for (const word of words) {
      for (const token of word.tokens) {
        const at = record + Chunk.tokens + count * ChunkToken.size;
        records[at + ChunkToken.term] = this.addToken(token, count++);
        records[at + ChunkToken.position] = positions + token.position;
        records[at + ChunkToken.span] = token.span;
        records[at + ChunkToken.start] = token.start;
        if (token === word.whole && words.length === 1) name = records[at + ChunkToken.term];
      }
      if (word.kind !== 'operator') positions += smallestParts(word).length;
    }
    records[record + Chunk.positions] = positions;
    records[record + Chunk.tokenCount] = count;
    records[record + Chunk.stemmed] |= this.stemmerBit;
    records[record + Chunk.name] = name;
  }

  /** Returns the token's term, which joins the families of its stems in the document's language. */
  private addToken(token: Token, piece: number): number {
    const record = this.terms.recordOf(this.scratch, piece);
    const { data } = this.terms.table.records;
    const term = data[record + Term.number];
    // A term with accents has other stems for each way that it is written.
    if (token.written === token.text && (~data[record + Term.stemmed] & this.stemmerBit) === 0) return term;
    data[record + Term.stemmed] |= this.stemmerBit;
    for (const stem of stemsOf(token, this.stemmers)) this.families.join(stem, term, stem === token.text);
    return term;
  }
}
