import { analyzeChunk, tokensOf } from '../../src/analysis/analyze.ts';
import { type Stemmer, stemsOf } from '../../src/analysis/stemmers.ts';
import { nameOf, smallestParts, type Token } from '../../src/analysis/word.ts';
import { IntList } from './int-list.ts';

/** A chunk's record is its positions, its token count, its name, then four numbers for each token. */
export const Chunk = { positions: 0, tokenCount: 1, name: 2, tokens: 3 } as const;
export const ChunkToken = { term: 0, position: 1, span: 2, start: 3, size: 4 } as const;

/** Chunks repeat, so each is analysed once. Past this many numbers, the memory starts again. */
const RECORDS_HELD = 12_000_000;

/** A substring keeps its whole parent alive; this one does not. */
const detached = (text: string): string => ` ${text}`.slice(1);

/** Numbers the terms of a corpus, and gathers the words that share a stem. */
export class Vocabulary {
  readonly terms: string[] = [];
  readonly families = new Map<string, number[]>();
  readonly records = new IntList();
  private names: string[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly languages = new Map<Stemmer | undefined, Language>();
  private language = this.languageFor(undefined);

  /** Call between documents. Records from before may be gone afterwards. */
  startDocument(stemmer: Stemmer | undefined): void {
    this.language = this.languageFor(stemmer);
    if (this.records.length < RECORDS_HELD) return;
    for (const language of this.languages.values()) language.chunks.clear();
    this.records.length = 0;
    this.names = [];
  }

  termNumber(text: string): number {
    let number = this.numbers.get(text);
    if (number === undefined) {
      const kept = detached(text);
      number = this.terms.push(kept) - 1;
      this.numbers.set(kept, number);
    }
    return number;
  }

  /** Where the record of a chunk of text starts in `records`. */
  recordOf(chunk: string): number {
    return this.language.chunks.get(chunk) ?? this.addRecord(detached(chunk));
  }

  nameOf(record: number): string {
    return this.names[this.records.data[record + Chunk.name]];
  }

  private languageFor(stemmer: Stemmer | undefined): Language {
    const language = this.languages.get(stemmer) ?? { stemmer, chunks: new Map(), stemmed: new Set() };
    this.languages.set(stemmer, language);
    return language;
  }

  private addRecord(chunk: string): number {
    const { records } = this;
    const record = records.length;
    const words = analyzeChunk(chunk);
    records.push(0);
    records.push(0);
    records.push(this.names.push(nameOf(words)) - 1);
    let positions = 0;
    for (const word of words) {
      for (const token of tokensOf(word)) {
        const term = this.termNumber(token.text);
        if (word.kind === 'word') this.joinFamilies(token, term);
        records.push(term);
        records.push(positions + token.position);
        records.push(token.span);
        records.push(token.start);
      }
      if (word.kind !== 'operator') positions += smallestParts(word).length;
    }
    records.data[record + Chunk.positions] = positions;
    records.data[record + Chunk.tokenCount] = (records.length - record - Chunk.tokens) / ChunkToken.size;
    this.language.chunks.set(chunk, record);
    return record;
  }

  private joinFamilies(token: Token, term: number): void {
    const { stemmer, stemmed } = this.language;
    const spelling = token.written === token.text ? term : token.written;
    if (!stemmer || stemmed.has(spelling)) return;
    stemmed.add(spelling);
    for (const stem of stemsOf(token, [stemmer])) {
      const family = this.families.get(stem);
      if (!family) this.families.set(stem, [term]);
      else if (!family.includes(term)) family.push(term);
    }
  }
}

interface Language {
  stemmer: Stemmer | undefined;
  chunks: Map<string, number>;
  stemmed: Set<number | string>;
}
