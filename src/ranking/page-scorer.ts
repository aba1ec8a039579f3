import { STRIDE } from '../format/passages.ts';
import { textZone } from '../format/positions.ts';
import { type Explanation, sum } from './explanation.ts';
import { page, Run } from './page-places.ts';
import { PageReader, type WeightedSource } from './page-reader.ts';
import type { SectionScoring } from './parameters.ts';
import { Tally } from './tally.ts';
import type { Slot, Term } from './terms.ts';

/** Something that is counted in each zone of a page: a term, or two slots side by side. */
interface Feature {
  kind: string;
  text: string;
  weight: number;
  idf: number;
  sources: WeightedSource[];
  /** For a pair: what must end where one of `sources` starts. */
  after: WeightedSource[] | undefined;
  overlap: number;
}

export interface SectionMatch {
  section: number;
  score: number;
  /** The stride of its text where the query is best answered. */
  stride: number;
}

/** Within a section, a pair of adjacent words counts as a term of this weight. */
const PAIR_IN_SECTION = 0.5;

const zoneCounts = new Tally();
const sectionScores = new Tally();
const strideScores = new Tally();
const stridesSeen = new Tally();

/** The second look at a page, by the places of the query's words: its best section, and words side by side. */
export class PageScorer {
  private readonly reader = new PageReader();
  private readonly features: Feature[] = [];
  private readonly scoring: SectionScoring;

  /** `quoting` also reads what `bestSections` needs. */
  constructor(terms: Term[], slots: Slot[], scoring: SectionScoring, quoting: boolean) {
    this.scoring = scoring;
    for (const { kind, text, weight, idf, forms } of scoring.counts || quoting ? terms : []) {
      const sources = this.reader.include(forms, quoting);
      this.features.push({ kind, text, weight, idf, sources, after: undefined, overlap: 0 });
    }
    for (let i = 1; i < slots.length; i++) {
      const [left, right] = [slots[i - 1], slots[i]];
      if (left.forms.length === 0 || right.forms.length === 0) continue;
      this.features.push({
        kind: 'adjacent',
        text: `${left.text} ${right.text}`,
        weight: PAIR_IN_SECTION,
        idf: (left.idf + right.idf) / 2,
        sources: this.reader.include(right.forms, true),
        after: this.reader.include(left.forms, true),
        overlap: right.overlap,
      });
    }
  }

  /** What the second stage adds to the page's score. Pages must come in order. */
  bonus(document: number, trace?: Explanation[]): number {
    const { adjacent, counts } = this.scoring;
    let bonus = 0;
    this.reader.read(document);
    sectionScores.clear();
    for (const feature of this.features) {
      const count = this.scoreSections(feature);
      if (!feature.after || count === 0) continue;
      bonus += adjacent.score(feature.idf, count, 1);
      trace?.push(sum('bonus', [adjacent.explain(1, feature.idf, count, 1)], `adjacent: ${feature.text}`));
    }
    const best = sectionScores.best();
    if (!counts || best < 0) return bonus;
    const sectionScore = sectionScores.sums[best];
    trace?.push(this.explainSection(best));
    return bonus + sectionScore;
  }

  /** Finds the best stride in the first `quoted` of them only. */
  bestSections(document: number, most: number, quoted: number): SectionMatch[] {
    this.bonus(document);
    const matches: SectionMatch[] = [];
    for (let section = sectionScores.best(); section >= 0 && matches.length < most; section = sectionScores.best()) {
      matches.push({
        section,
        score: sectionScores.sums[section],
        stride: matches.length < quoted ? this.bestStride(section) : 0,
      });
      sectionScores.sums[section] = 0;
    }
    return matches;
  }

  /** Returns how often the feature is found on the page. Only the section `traced` gives reasons. */
  private scoreSections(feature: Feature, traced = -1, trace?: Explanation[]): number {
    const { heading, text, extraFields } = this.scoring;
    this.countByZone(feature);
    let total = 0;
    for (let i = 0; i < zoneCounts.size; i++) {
      const zone = zoneCounts.keys[i];
      const tf = zoneCounts.sums[zone];
      total += tf;
      if (zone < extraFields) continue;
      const section = (zone - extraFields) >> 1;
      const scoring = zone === textZone(section, extraFields) ? text : heading;
      const length = zoneCounts.notes[zone];
      const score = scoring.score(feature.weight * feature.idf, tf, length);
      if (score > 0) sectionScores.add(section, score);
      if (section === traced) trace?.push(scoring.explain(feature.weight, feature.idf, tf, length));
    }
    return total;
  }

  private countByZone(feature: Feature): void {
    const runs = page.runs.data;
    zoneCounts.clear();
    if (!markPredecessors(feature)) return;
    for (const { source, weight } of feature.sources) {
      for (let run = source.firstRun; run < source.endRun; run += Run.size) {
        const count = feature.after ? countMarked(run) : runs[run + Run.count];
        if (count > 0) zoneCounts.add(runs[run + Run.zone], weight * count, runs[run + Run.zoneLength]);
      }
    }
  }

  private explainSection(section: number): Explanation {
    const parts = this.features.flatMap((feature) => {
      const trace: Explanation[] = [];
      this.scoreSections(feature, section, trace);
      return trace.length > 0 ? [sum(feature.kind, trace, feature.text)] : [];
    });
    return sum('bonus', parts, 'best section');
  }

  /** The stride that, with the next, holds most of the query. */
  private bestStride(section: number): number {
    const zone = textZone(section, this.scoring.extraFields);
    const runs = page.runs.data;
    const places = page.places.data;
    strideScores.clear();
    for (const feature of this.features) {
      stridesSeen.clear();
      let marked = false;
      for (const { source } of feature.sources) {
        for (let run = source.firstRun; run < source.endRun; run += Run.size) {
          if (runs[run + Run.zone] !== zone) continue;
          marked ||= markPredecessors(feature);
          const first = runs[run + Run.first];
          for (let at = first; marked && at < first + 2 * runs[run + Run.count]; at += 2) {
            if (feature.after && !page.isMarked(places[at])) continue;
            const stride = ((places[at] - runs[run + Run.origin]) / STRIDE) | 0;
            stridesSeen.add(stride, 1);
            if (stride > 0) stridesSeen.add(stride - 1, 1);
          }
        }
      }
      for (let i = 0; i < stridesSeen.size; i++) strideScores.add(stridesSeen.keys[i], feature.weight * feature.idf);
    }
    return Math.max(0, strideScores.best());
  }
}

/** For a pair, marks where its first word ends. Tells whether the feature may be on the page. */
function markPredecessors({ after, overlap }: Feature): boolean {
  if (!after) return true;
  const runs = page.runs.data;
  const places = page.places.data;
  let any = false;
  page.clearMarks();
  for (const { source } of after) {
    if (source.firstRun === source.endRun) continue;
    const lastRun = source.endRun - Run.size;
    const end = runs[lastRun + Run.first] + 2 * runs[lastRun + Run.count];
    for (let at = runs[source.firstRun + Run.first]; at < end; at += 2) page.mark(places[at + 1] - overlap);
    any = true;
  }
  return any;
}

function countMarked(run: number): number {
  const first = page.runs.data[run + Run.first];
  const end = first + 2 * page.runs.data[run + Run.count];
  let count = 0;
  for (let at = first; at < end; at += 2) if (page.isMarked(page.places.data[at])) count++;
  return count;
}
