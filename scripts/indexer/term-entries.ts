import { isSpelledWord } from '../../src/analysis/stemmers.ts';
import { ByteWriter } from '../../src/format/bytes.ts';
import { isNameKey } from '../../src/format/dictionary.ts';
import { writeFamily } from '../../src/format/family.ts';
import { type Frequencies, lowestField } from '../../src/format/frequencies.ts';
import type { LexiconWord } from '../../src/format/lexicon.ts';
import { ListWriter, type PartPolicy } from '../../src/format/postings/list-writer.ts';
import { MAX_FIELDS } from '../../src/format/settings.ts';
import { IntList } from './int-list.ts';
import type { Inverter } from './inverter.ts';
import { PREFETCHED_TERMS } from './posting-log.ts';
import { TextBatch } from './text-batch.ts';

/** Encodes the dictionary's entries from the log of postings, in the order of their keys. */
export class TermEntries {
  /** The entry that `next` made last. */
  readonly payload = new ByteWriter();
  readonly spelledWords: LexiconWord[] = [];
  wordCount = 0;
  private readonly inverter: Inverter;
  private readonly policy: PartPolicy;
  private readonly list = new ListWriter();
  private readonly tfs = new Int32Array(MAX_FIELDS);
  private readonly fieldsSeen: Int32Array;
  private readonly order: Int32Array;
  private readonly keys = new TextBatch();
  private done = 0;

  constructor(inverter: Inverter, policy: PartPolicy) {
    this.inverter = inverter;
    this.policy = policy;
    this.fieldsSeen = new Int32Array(inverter.documents);
    const { vocabulary, log } = inverter;
    const stored = new IntList();
    for (let term = 0; term < vocabulary.terms.count; term++) {
      if (log.has(term) || vocabulary.families.isStored(term)) stored.push(term);
    }
    this.order = vocabulary.terms.sorted(stored.data.subarray(0, stored.length));
  }

  /** Encodes the next entry, if there is one, and returns its key. */
  next(): string | undefined {
    if (this.done === this.order.length) return undefined;
    const { terms, families } = this.inverter.vocabulary;
    if (this.done % PREFETCHED_TERMS === 0) this.prefetch();
    const key = this.keys.textOf(this.done % PREFETCHED_TERMS);
    const term = this.order[this.done++];
    this.payload.length = 0;
    if (families.isStored(term)) {
      const members = families.wordsOf(term);
      const words = members.map((member) => terms.textOf(member)).sort();
      writeFamily(this.payload, key.slice(0, -1), { frequencies: this.frequenciesOf(members), words });
    } else {
      const documents = this.encodeList(term);
      if (!isNameKey(key)) this.wordCount++;
      if (isSpelledWord(key)) this.spelledWords.push({ text: key, documents });
    }
    return key;
  }

  private prefetch(): void {
    const { vocabulary, log } = this.inverter;
    const { keys, order, done } = this;
    const end = Math.min(order.length, done + PREFETCHED_TERMS);
    log.prefetch(order, done, end);
    keys.clear();
    for (let i = done; i < end; i++) {
      vocabulary.terms.writeTo(keys, order[i]);
      keys.endPiece();
    }
  }

  private encodeList(term: number): number {
    const { log, lengths } = this.inverter;
    const { reader } = log;
    let documents = 0;
    log.open(term);
    for (let document = log.next(); document >= 0; document = log.next(), documents++) {
      const fields = this.readFields();
      const positionBytes = reader.varint();
      this.list.addDocument(document, reader.data, reader.at, reader.at + positionBytes);
      reader.at += positionBytes;
      for (let rest = fields; rest !== 0; rest &= rest - 1) {
        const field = lowestField(rest);
        // A field of operators alone has no length.
        this.list.addField(field, this.tfs[field], lengths[field].data[document] || 1);
      }
    }
    this.list.finish(this.payload, this.policy);
    return documents;
  }

  private readFields(): number {
    const { reader } = this.inverter.log;
    const fields = reader.varint();
    for (let rest = fields; rest !== 0; rest &= rest - 1) this.tfs[lowestField(rest)] = reader.varint();
    return fields;
  }

  private frequenciesOf(terms: number[]): Frequencies {
    const { log } = this.inverter;
    const seen: number[] = [];
    const byField = new Array<number>(MAX_FIELDS).fill(0);
    let allFields = 0;
    for (const term of terms) {
      log.open(term);
      for (let document = log.next(); document >= 0; document = log.next()) {
        const fields = this.readFields();
        const positionBytes = log.reader.varint();
        log.reader.at += positionBytes;
        if (this.fieldsSeen[document] === 0) seen.push(document);
        for (let rest = fields & ~this.fieldsSeen[document]; rest !== 0; rest &= rest - 1) byField[lowestField(rest)]++;
        this.fieldsSeen[document] |= fields;
        allFields |= fields;
      }
    }
    for (const document of seen) this.fieldsSeen[document] = 0;
    return { documents: seen.length, fields: allFields, byField };
  }
}
