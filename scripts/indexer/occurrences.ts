import { ByteWriter } from '../../src/format/bytes.ts';
import { lowestField } from '../../src/format/frequencies.ts';
import { writeZone } from '../../src/format/positions.ts';
import { MAX_FIELDS } from '../../src/format/settings.ts';
import { IntList } from './int-list.ts';
import { type PostingLog, PREFETCHED_TERMS } from './posting-log.ts';

/** The zone of a token that counts towards a field but lies nowhere on the page, as in a link's text. */
export const NOWHERE = -1;
/** An occurrence of ordinary weight counts as this many. */
export const WHOLE = 16;

/** `link` is the term, until `chain` makes it the place of the term's next occurrence. */
enum At {
  link = 0,
  field = 1,
  count = 2,
  zone = 3,
  offset = 4,
  span = 5,
  size = 6,
}

/**
 * One document's tokens, chained by term. Its entry in the log is: varint set of fields, varint tf for each,
 * varint length of the positions, the positions.
 */
export class Occurrences {
  readonly zoneLengths: number[] = [];
  private readonly all = new IntList();
  /** The document's distinct terms. */
  private readonly terms = new IntList();
  /** By term: 1 more than the place of its first occurrence, or 0. */
  private readonly firsts = new IntList();
  private readonly counts = new Float64Array(MAX_FIELDS);
  private readonly offsets = new IntList();
  private readonly spans = new IntList();
  private readonly places = { zone: 0, zoneLength: 0, count: 0, offsets: this.offsets.data, spans: this.spans.data };
  private readonly head = new ByteWriter();
  private readonly positions = new ByteWriter();

  /** Zones, and offsets within one, must not go down. */
  add(term: number, field: number, count: number, zone: number, offset: number, span: number): void {
    const at = this.all.length;
    this.all.reserve(at + At.size);
    const all = this.all.data;
    all[at + At.link] = term;
    all[at + At.field] = field;
    all[at + At.count] = count;
    all[at + At.zone] = zone;
    all[at + At.offset] = offset;
    all[at + At.span] = span;
    this.all.length = at + At.size;
  }

  flush(document: number, termCount: number, log: PostingLog): void {
    const { terms, head, positions, counts, places } = this;
    this.offsets.reserve(this.all.length / At.size);
    this.spans.reserve(this.all.length / At.size);
    places.offsets = this.offsets.data;
    places.spans = this.spans.data;
    this.firsts.reserve(termCount);
    log.reserve(termCount);
    this.chain();
    const firsts = this.firsts.data;
    for (let i = 0; i < terms.length; i++) {
      if (i % PREFETCHED_TERMS === 0) log.prefetch(terms.data, i, Math.min(terms.length, i + PREFETCHED_TERMS));
      const term = terms.data[i];
      const fields = this.gather(firsts[term] - 1);
      firsts[term] = 0;
      head.length = 0;
      head.varint(fields);
      for (let rest = fields; rest !== 0; rest &= rest - 1) {
        const field = lowestField(rest);
        head.varint(Math.max(1, Math.round(counts[field] / WHOLE)));
        counts[field] = 0;
      }
      head.varint(positions.length);
      log.append(term, document, head, positions);
    }
    this.all.length = 0;
  }

  private chain(): void {
    this.terms.reserve(this.all.length / At.size);
    const all = this.all.data;
    const firsts = this.firsts.data;
    const terms = this.terms.data;
    let count = 0;
    for (let at = this.all.length - At.size; at >= 0; at -= At.size) {
      const term = all[at + At.link];
      const next = firsts[term] - 1;
      all[at + At.link] = next;
      firsts[term] = at + 1;
      // With no branch on what it reads, the loop's waits for memory overlap.
      terms[count] = term;
      count += next >>> 31;
    }
    this.terms.length = count;
  }

  /** Fills `counts` and `positions` for one term, and returns its fields. */
  private gather(first: number): number {
    const all = this.all.data;
    const { places } = this;
    let fields = 0;
    let previousZone = 0;
    this.positions.length = 0;
    for (let at = first; at >= 0; at = all[at + At.link]) {
      fields |= 1 << all[at + At.field];
      this.counts[all[at + At.field]] += all[at + At.count];
      const zone = all[at + At.zone];
      if (zone === NOWHERE) continue;
      places.offsets[places.count] = all[at + At.offset];
      places.spans[places.count++] = all[at + At.span];
      const next = all[at + At.link];
      if (next >= 0 && all[next + At.zone] === zone) continue;
      places.zone = zone;
      places.zoneLength = this.zoneLengths[zone];
      writeZone(this.positions, previousZone, places);
      previousZone = zone;
      places.count = 0;
    }
    return fields;
  }
}
