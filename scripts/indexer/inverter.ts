import type { Stemmer } from '../../src/analysis/stemmers.ts';
import type { FieldStatistics } from '../../src/format/manifest.ts';
import { STRIDE, STRIDE_MARK } from '../../src/format/passages.ts';
import { headingZone, textZone } from '../../src/format/positions.ts';
import { BUILT_IN_FIELDS, Field, WHOLE_TITLE } from '../../src/format/settings.ts';
import type { SearchDocument, WeightedRun } from './document.ts';
import { IntList } from './int-list.ts';
import { isNameSized, parametersAt, shortNames } from './names.ts';
import { NOWHERE, Occurrences, WHOLE } from './occurrences.ts';
import { PostingLog } from './posting-log.ts';
import { Chunk, ChunkToken, Vocabulary } from './vocabulary.ts';

const NO_RUNS: WeightedRun[] = [];

/** Turns documents into postings, one after another. */
export class Inverter {
  readonly vocabulary = new Vocabulary();
  readonly log = new PostingLog();
  readonly fields: FieldStatistics[];
  /** By field, then by document. */
  readonly lengths: IntList[];
  documents = 0;
  sections = 0;
  private readonly extraFields: string[];
  private readonly occurrences = new Occurrences();
  private readonly fieldLengths: Int32Array;
  private zone = NOWHERE;
  private offset = 0;
  /** Where each stride after the first starts in the text that was added last. */
  private readonly strideStarts = new IntList();

  constructor(extraFields: string[]) {
    this.extraFields = extraFields;
    this.fields = [...BUILT_IN_FIELDS, ...extraFields].map((name) => ({ name, documents: 0, words: 0 }));
    this.lengths = this.fields.map(() => new IntList());
    this.fieldLengths = new Int32Array(this.fields.length);
  }

  /** Returns the text of each section with its stride marks. */
  add(document: SearchDocument, stemmer: Stemmer | undefined): string[] {
    const extra = this.extraFields.length;
    this.vocabulary.startDocument(stemmer);
    this.addExtraFields(document.fields ?? []);
    const texts = document.sections.map(({ heading, text, weights }, section) => {
      this.startZone(headingZone(section, extra));
      if (section === 0) this.addText(document.title, Field.title);
      else this.addHeading(heading);
      this.startZone(textZone(section, extra));
      this.addText(text, Field.text, weights);
      return this.withStrideMarks(text);
    });
    this.startZone(NOWHERE);
    this.addNames(document.title, Field.title, headingZone(0, extra));
    document.sections.forEach(({ heading }, section) => {
      this.addNames(heading, Field.headings, headingZone(section, extra));
    });
    this.addLabels(document.linkTexts ?? [], Field.links);
    this.addLabels(document.keyTerms ?? [], Field.terms);
    this.addText(document.slug ?? '', Field.slug);
    this.finishDocument();
    this.sections += texts.length;
    return texts;
  }

  private addExtraFields(fields: [string, string][]): void {
    this.extraFields.forEach((name, zone) => {
      this.startZone(zone);
      for (const [field, text] of fields) {
        if (field !== name) continue;
        this.addText(text, BUILT_IN_FIELDS.length + zone);
        // The gap keeps a phrase from running from one value into the next.
        this.offset++;
      }
    });
  }

  private addHeading(heading: string): void {
    const cut = parametersAt(heading);
    this.addText(heading.slice(0, cut), Field.headings);
    this.addText(heading.slice(cut), Field.text);
  }

  private addLabels(labels: string[], field: number): void {
    const counts = new Map<string, number>();
    for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
    for (const [label, times] of counts) {
      this.addText(label, field, NO_RUNS, times);
      this.addNames(label, field, NOWHERE, times);
    }
  }

  private addNames(text: string, field: number, zone: number, times = 1): void {
    const isTitle = field === Field.title;
    // Nobody types a whole signature.
    const isWhole = isTitle || parametersAt(text) === text.length;
    const terms = [isWhole ? text : '', ...shortNames(text)].map((name) => this.nameTerm(name));
    terms.forEach((term, i) => {
      if (term < 0 || terms.indexOf(term) < i) return;
      this.occurrences.add(term, field, (isTitle && i === 0 ? WHOLE_TITLE : times) * WHOLE, zone, 0, 1);
    });
  }

  /** The term for the text as a whole, or -1. */
  private nameTerm(text: string): number {
    if (!isNameSized(text)) return -1;
    this.vocabulary.read(text);
    return this.vocabulary.nameTerm();
  }

  private startZone(zone: number): void {
    if (this.zone !== NOWHERE) this.occurrences.zoneLengths[this.zone] = this.offset;
    this.zone = zone;
    this.offset = 0;
  }

  private addText(text: string, usualField: number, runs: WeightedRun[] = NO_RUNS, times = 1): void {
    const { vocabulary, occurrences, strideStarts, zone } = this;
    let nextStride = STRIDE;
    let run = 0;
    strideStarts.length = 0;
    vocabulary.read(text);
    const { chunks, records } = vocabulary;
    for (let chunk = 0; chunk < chunks.count; chunk++) {
      const start = chunks.starts.data[chunk];
      while (run < runs.length && runs[run].end <= start) run++;
      const weight = run < runs.length && runs[run].start < chunks.ends.data[chunk] ? runs[run].weight : 1;
      // A tf is at least 1, so text that should count for less goes in a field of little weight.
      const field = weight < 1 ? Field.muted : usualField;
      const count = weight === 1 ? times * WHOLE : Math.round(weight * WHOLE);
      const record = vocabulary.chunkRecords.data[chunk];
      let token = record + Chunk.tokens;
      for (let left = records[record + Chunk.tokenCount]; left > 0; left--, token += ChunkToken.size) {
        const offset = this.offset + records[token + ChunkToken.position];
        occurrences.add(records[token + ChunkToken.term], field, count, zone, offset, records[token + ChunkToken.span]);
        if (offset < nextStride) continue;
        strideStarts.push(start + records[token + ChunkToken.start]);
        nextStride += STRIDE;
      }
      this.offset += records[record + Chunk.positions];
      this.fieldLengths[field] += times * records[record + Chunk.positions];
    }
  }

  private withStrideMarks(text: string): string {
    const clean = withoutControls(text);
    const strides: string[] = [];
    let from = 0;
    for (let stride = 0; stride < this.strideStarts.length; stride++) {
      strides.push(clean.slice(from, this.strideStarts.data[stride]));
      from = this.strideStarts.data[stride];
    }
    strides.push(clean.slice(from));
    return strides.join(STRIDE_MARK);
  }

  private finishDocument(): void {
    this.occurrences.flush(this.documents, this.vocabulary.terms.count, this.log);
    this.fields.forEach((statistics, field) => {
      const length = this.fieldLengths[field];
      if (length === 0) return;
      statistics.documents++;
      statistics.words += length;
      this.lengths[field].reserve(this.documents + 1);
      this.lengths[field].data[this.documents] = length;
    });
    this.fieldLengths.fill(0);
    this.documents++;
  }
}

/** Stored text uses control characters as its separators. */
export const withoutControls = (text: string): string => text.replace(/[^ -\uffff]/g, ' ');
