import { isSpelledWord } from '../../src/analysis/stemmers.ts';
import { ByteWriter } from '../../src/format/bytes.ts';
import { familyKey, isFamilyKey, isNameKey } from '../../src/format/dictionary.ts';
import { writeFamily } from '../../src/format/family.ts';
import { type Frequencies, lowestField } from '../../src/format/frequencies.ts';
import type { LexiconWord } from '../../src/format/lexicon.ts';
import { ListWriter, type PartPolicy } from '../../src/format/postings/list-writer.ts';
import { MAX_FIELDS } from '../../src/format/settings.ts';
import type { Inverter } from './inverter.ts';

/** Encodes the dictionary's entries from the log of postings. */
export class TermEntries {
  /** The entry that `encode` made last. */
  readonly payload = new ByteWriter();
  readonly spelledWords: LexiconWord[] = [];
  wordCount = 0;
  private readonly inverter: Inverter;
  private readonly policy: PartPolicy;
  private readonly list = new ListWriter();
  private readonly tfs = new Int32Array(MAX_FIELDS);
  private readonly fieldsSeen: Int32Array;

  constructor(inverter: Inverter, policy: PartPolicy) {
    this.inverter = inverter;
    this.policy = policy;
    this.fieldsSeen = new Int32Array(inverter.documents);
  }

  sortedKeys(): string[] {
    const { vocabulary, log } = this.inverter;
    const keys = vocabulary.terms.filter((_, term) => log.open(term));
    for (const [stem, terms] of vocabulary.families) {
      if (terms.length > 1 || vocabulary.terms[terms[0]] !== stem) keys.push(familyKey(stem));
    }
    return keys.sort();
  }

  encode(key: string): void {
    const { vocabulary } = this.inverter;
    this.payload.length = 0;
    if (isFamilyKey(key)) {
      const stem = key.slice(0, -1);
      const terms = vocabulary.families.get(stem) as number[];
      const words = terms.map((term) => vocabulary.terms[term]).sort();
      writeFamily(this.payload, stem, { frequencies: this.frequenciesOf(terms), words });
    } else {
      const documents = this.encodeList(vocabulary.termNumber(key));
      if (!isNameKey(key)) this.wordCount++;
      if (isSpelledWord(key)) this.spelledWords.push({ text: key, documents });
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
