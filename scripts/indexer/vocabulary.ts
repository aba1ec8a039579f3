import { analyzeChunk } from '../../src/analysis/analyze.ts';
import { type Stemmer, stemsOf } from '../../src/analysis/stemmers.ts';
import { nameOf, smallestParts, type Token } from '../../src/analysis/word.ts';
import type { IntList } from './int-list.ts';
import { TextTable } from './text-table.ts';

/** A chunk's record. `stemmed` has a bit for each stemmer that has met it, and `name` is -1 until it is asked for. */
export const Chunk = { positions: 0, tokenCount: 1, stemmed: 2, name: 3, tokens: 4 } as const;
export const ChunkToken = { term: 0, position: 1, span: 2, start: 3, size: 4 } as const;
const TermRecord = { number: 0, stemmed: 1 } as const;

/** Chunks repeat, so each is analysed once. Past this many numbers, the memory starts again. */
const RECORDS_HELD = 16_000_000;

/** A substring keeps its whole parent alive; this one does not. */
const detached = (text: string): string => (text.length < 13 ? text : ` ${text}`.slice(1));

/** Numbers the terms of a corpus, and gathers the words that share a stem. */
export class Vocabulary {
  readonly terms: string[] = [];
  readonly families = new Map<string, number[]>();
  private chunks = new TextTable();
  private names: string[] = [];
  private readonly termTable = new TextTable();
  private readonly stemmerBits = new Map<Stemmer, number>();
  private stemmers: Stemmer[] = [];
  private stemmerBit = 0;

  get records(): IntList {
    return this.chunks.records;
  }

  /** Call between documents. Records from before may be gone afterwards. */
  startDocument(stemmer: Stemmer | undefined): void {
    if (stemmer && !this.stemmerBits.has(stemmer)) this.stemmerBits.set(stemmer, 1 << this.stemmerBits.size);
    this.stemmers = stemmer ? [stemmer] : [];
    this.stemmerBit = stemmer ? (this.stemmerBits.get(stemmer) as number) : 0;
    if (this.records.length < RECORDS_HELD) return;
    this.chunks = new TextTable();
    this.names = [];
  }

  termNumber(text: string): number {
    const record = this.termRecord(text);
    return this.termTable.records.data[record + TermRecord.number];
  }

  /** Where the record of a chunk of text starts in `records`. */
  recordOf(text: string, start: number, end: number): number {
    const record = this.chunks.find(text, start, end);
    if (record < 0) return this.addChunk(text, start, end);
    const { data } = this.chunks.records;
    if ((~data[record + Chunk.stemmed] & this.stemmerBit) !== 0) {
      data[record + Chunk.stemmed] |= this.stemmerBit;
      for (const token of analyzeChunk(text.slice(start, end)).flatMap((word) => word.tokens)) this.addToken(token);
    }
    return record;
  }

  nameOf(text: string, start: number, end: number): string {
    const at = this.recordOf(text, start, end) + Chunk.name;
    const { data } = this.records;
    if (data[at] < 0) data[at] = this.names.push(detached(nameOf(analyzeChunk(text.slice(start, end))))) - 1;
    return this.names[data[at]];
  }

  private termRecord(text: string): number {
    const { termTable } = this;
    const known = termTable.find(text, 0, text.length);
    if (known >= 0) return known;
    const record = termTable.add(text, 0, text.length);
    termTable.records.push(this.terms.push(detached(text)) - 1);
    termTable.records.push(0);
    return record;
  }

  private addChunk(text: string, start: number, end: number): number {
    const { records } = this;
    const record = this.chunks.add(text, start, end);
    records.reserve(record + Chunk.tokens);
    records.length += Chunk.tokens;
    let positions = 0;
    for (const word of analyzeChunk(text.slice(start, end))) {
      for (const token of word.tokens) {
        records.push(this.addToken(token));
        records.push(positions + token.position);
        records.push(token.span);
        records.push(token.start);
      }
      if (word.kind !== 'operator') positions += smallestParts(word).length;
    }
    records.data[record + Chunk.positions] = positions;
    records.data[record + Chunk.tokenCount] = (records.length - record - Chunk.tokens) / ChunkToken.size;
    records.data[record + Chunk.stemmed] = this.stemmerBit;
    records.data[record + Chunk.name] = -1;
    return record;
  }

  /** Returns the token's term, which joins the families of its stems in the document's language. */
  private addToken(token: Token): number {
    const record = this.termRecord(token.text);
    const { data } = this.termTable.records;
    const term = data[record + TermRecord.number];
    // A term with accents has other stems for each way that it is written.
    if (token.written === token.text && (data[record + TermRecord.stemmed] & this.stemmerBit) !== 0) return term;
    data[record + TermRecord.stemmed] |= this.stemmerBit;
    for (const stem of stemsOf(token, this.stemmers)) {
      const family = this.families.get(stem);
      if (!family) this.families.set(detached(stem), [term]);
      else if (!family.includes(term)) family.push(term);
    }
    return term;
  }
}
