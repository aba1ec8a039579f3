import { ByteWriter } from '../../src/format/bytes.ts';
import { lowestField } from '../../src/format/frequencies.ts';
import { writeZone } from '../../src/format/positions.ts';
import { MAX_FIELDS } from '../../src/format/settings.ts';
import { IntList } from './int-list.ts';
import type { PostingLog } from './posting-log.ts';

/** The zone of a token that counts towards a field but lies nowhere on the page, as in a link's text. */
export const NOWHERE = -1;
/** An occurrence of ordinary weight counts as this many. */
export const WHOLE = 16;

const At = { next: 0, field: 1, count: 2, zone: 3, offset: 4, span: 5, size: 6 } as const;

/**
 * One document's tokens, chained by term. Its entry in the log is: varint set of fields, varint tf for each,
 * varint length of the positions, the positions.
 */
export class Occurrences {
  readonly zoneLengths: number[] = [];
  private readonly all = new IntList();
  /** Pairs of a term and its first occurrence. */
  private readonly firsts = new IntList();
  /** By term: 1 more than its last occurrence, or 0. */
  private readonly lasts = new IntList();
  private readonly counts = new Float64Array(MAX_FIELDS);
  private readonly offsets = new IntList();
  private readonly spans = new IntList();
  private readonly entry = new ByteWriter();
  private readonly positions = new ByteWriter();

  /** Zones, and offsets within one, must not go down. */
  add(term: number, field: number, count: number, zone: number, offset: number, span: number): void {
    const at = this.all.length;
    this.all.reserve(at + At.size);
    this.lasts.reserve(term + 1);
    const all = this.all.data;
    const last = this.lasts.data[term];
    if (last === 0) {
      this.firsts.push(term);
      this.firsts.push(at);
    } else {
      all[last - 1 + At.next] = at;
    }
    this.lasts.data[term] = at + 1;
    all[at + At.next] = -1;
    all[at + At.field] = field;
    all[at + At.count] = count;
    all[at + At.zone] = zone;
    all[at + At.offset] = offset;
    all[at + At.span] = span;
    this.all.length = at + At.size;
  }

  flush(document: number, log: PostingLog): void {
    const { firsts, entry, positions, counts } = this;
    this.offsets.reserve(this.all.length / At.size);
    this.spans.reserve(this.all.length / At.size);
    for (let i = 0; i < firsts.length; i += 2) {
      const fields = this.gather(firsts.data[i + 1]);
      entry.length = 0;
      entry.varint(fields);
      for (let rest = fields; rest !== 0; rest &= rest - 1) {
        const field = lowestField(rest);
        entry.varint(Math.max(1, Math.round(counts[field] / WHOLE)));
        counts[field] = 0;
      }
      entry.varint(positions.length);
      entry.bytes(positions.data, 0, positions.length);
      log.append(firsts.data[i], document, entry);
      this.lasts.data[firsts.data[i]] = 0;
    }
    firsts.length = this.all.length = 0;
  }

  /** Fills `counts` and `positions` for one term, and returns its fields. */
  private gather(first: number): number {
    const all = this.all.data;
    const places = { zone: NOWHERE, zoneLength: 0, count: 0, offsets: this.offsets.data, spans: this.spans.data };
    let fields = 0;
    let previousZone = 0;
    this.positions.length = 0;
    for (let at = first; at >= 0; at = all[at + At.next]) {
      fields |= 1 << all[at + At.field];
      this.counts[all[at + At.field]] += all[at + At.count];
      const zone = all[at + At.zone];
      if (zone === NOWHERE) continue;
      places.offsets[places.count] = all[at + At.offset];
      places.spans[places.count++] = all[at + At.span];
      const next = all[at + At.next];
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
