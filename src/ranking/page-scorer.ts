import { lowestField as lowestBit } from '../format/frequencies.ts';
import { STRIDE } from '../format/passages.ts';
import { NO_ZONE, textZone } from '../format/positions.ts';
import { type Explanation, sum } from './explanation.ts';
import { type Feature, featuresOf, type Source, weightIn } from './features.ts';
import { offsetMarks, strideMarks } from './marks.ts';
import { type PagePlaces, PageReader } from './page-reader.ts';
import type { SectionScoring } from './parameters.ts';
import type { Slot, Term } from './terms.ts';

export interface SectionScore {
  section: number;
  score: number;
}

export interface ScoredPage {
  /** What the second stage adds to the page's score. */
  bonus: number;
  /** The best few, best first. */
  sections: SectionScore[];
  places: PagePlaces;
}

const MOST_SECTIONS = 3;

/** The second look at a page, by the places of the query's words: its best section, and words side by side. */
export class PageScorer {
  private readonly features: Feature[];
  private readonly sources: Source[];
  private readonly reader: PageReader;
  private readonly scoring: SectionScoring;
  private readonly mostSections: number;
  /** By feature: how often it is in the zone in hand and, for a pair, on the page. */
  private readonly tfs: number[] = [];
  private readonly totals: number[] = [];
  /** The features that are in the zone. */
  private readonly found: number[] = [];

  /** `quoting` also finds the sections to show. */
  constructor(terms: Term[], slots: Slot[], scoring: SectionScoring, quoting: boolean) {
    const { features, sources } = featuresOf(scoring.counts || quoting ? terms : [], slots);
    this.features = features;
    this.sources = sources;
    this.reader = new PageReader(sources.map(({ list }) => list));
    this.scoring = scoring;
    this.mostSections = quoting ? MOST_SECTIONS : 1;
    for (const { bit } of features) {
      // Negative zero is no small integer, so V8 keeps the arrays as plain doubles from the start.
      this.tfs.push(-0);
      this.found.push(0);
      if (bit !== 0) this.totals.push(-0);
    }
  }

  score(document: number, trace?: Explanation[]): ScoredPage {
    const { features, totals } = this;
    const { adjacent, counts } = this.scoring;
    const places = this.reader.read(document);
    for (let pair = 0; pair < totals.length; pair++) totals[pair] = 0;
    const sections = this.bestSections(places);
    let bonus = 0;
    for (let pair = 0; pair < totals.length; pair++) {
      if (totals[pair] === 0) continue;
      const { idf, text } = features[pair];
      bonus += adjacent.score(idf, totals[pair], 1);
      trace?.push(sum('bonus', [adjacent.explain(1, idf, totals[pair], 1)], `adjacent: ${text}`));
    }
    if (counts && sections.length > 0) {
      bonus += sections[0].score;
      trace?.push(this.explainSection(places, sections[0].section));
    }
    return { bonus, sections, places };
  }

  /** The stride of a section's text that, with the next, holds most of the query. */
  bestStride({ places: page }: ScoredPage, section: number): number {
    const zone = textZone(section, this.scoring.extraFields);
    page.seek(zone);
    if (page.zone !== zone) return 0;
    const { features, found } = this;
    const scores = new Array<number>(((page.zoneLength / STRIDE) | 0) + 1).fill(-0);
    for (let i = 0, count = this.countFeatures(page); i < count; i++) {
      const feature = features[found[i]];
      this.tfs[found[i]] = 0;
      strideMarks.clear(scores.length);
      if (feature.bit !== 0) this.markFirstWords(page, feature);
      for (let list = 0; list < page.here; list++) {
        const places = page.places[list];
        const { pairs, terms } = this.sources[places.list];
        if (weightIn(feature.bit === 0 ? terms : pairs, found[i]) === 0) continue;
        for (let place = 0, offset = 0; place < places.count; place++) {
          offset += places.gap(place);
          if (feature.bit !== 0 && !offsetMarks.has(offset)) continue;
          const last = (offset / STRIDE) | 0;
          for (let stride = Math.max(0, last - 1); stride <= last; stride++) {
            if (!strideMarks.has(stride)) scores[stride] += feature.weight * feature.idf;
            strideMarks.add(stride);
          }
        }
      }
    }
    let best = 0;
    for (let stride = 1; stride < scores.length; stride++) if (scores[stride] > scores[best]) best = stride;
    return best;
  }

  private bestSections(page: PagePlaces): SectionScore[] {
    const best: SectionScore[] = [];
    for (page.seek(0); page.zone !== NO_ZONE; ) {
      const section = (page.zone - this.scoring.extraFields) >> 1;
      const score = this.scoreSection(page, section);
      let at = best.length;
      if (section < 0 || score <= (at < this.mostSections ? 0 : best[at - 1].score)) continue;
      if (at === this.mostSections) at--;
      for (; at > 0 && best[at - 1].score < score; at--) best[at] = best[at - 1];
      best[at] = { section, score };
    }
    return best;
  }

  /** Scores the zones from the one in hand to the section's end. `traces` receives each feature's reasons. */
  private scoreSection(page: PagePlaces, section: number, traces?: Explanation[][]): number {
    const { features, found, tfs } = this;
    const last = textZone(section, this.scoring.extraFields);
    let score = 0;
    for (; page.zone <= last; page.seek(page.zone + 1)) {
      const scoring = page.zone === last ? this.scoring.text : this.scoring.heading;
      for (let i = 0, count = this.countFeatures(page); i < count; i++) {
        const number = found[i];
        const { weight, idf, bit } = features[number];
        score += scoring.score(weight * idf, tfs[number], page.zoneLength);
        traces?.[number].push(scoring.explain(weight, idf, tfs[number], page.zoneLength));
        if (bit !== 0) this.totals[number] += tfs[number];
        tfs[number] = 0;
      }
    }
    return score;
  }

  /** Fills `tfs`, which the caller must clear, and `found`. Returns how many features the zone has. */
  private countFeatures(page: PagePlaces): number {
    const { found, tfs, sources } = this;
    const { here, places } = page;
    let count = 0;
    let starts = 0;
    let ends = 0;
    for (let list = 0; list < here; list++) {
      const source = sources[places[list].list];
      starts |= source.starts;
      ends |= source.ends;
      for (let use = source.terms; use; use = use.next) {
        if (tfs[use.feature] === 0) found[count++] = use.feature;
        tfs[use.feature] += use.weight * places[list].count;
      }
    }
    for (let pairs = starts & ends; pairs !== 0; pairs &= pairs - 1) {
      const pair = lowestBit(pairs);
      this.markFirstWords(page, this.features[pair]);
      for (let list = 0; list < here; list++) {
        const weight = weightIn(sources[places[list].list].pairs, pair);
        if (weight > 0) tfs[pair] += weight * offsetMarks.countStarts(places[list]);
      }
      if (tfs[pair] > 0) found[count++] = pair;
    }
    return count;
  }

  private markFirstWords({ zoneLength, here, places }: PagePlaces, { bit, overlap }: Feature): void {
    offsetMarks.clear(zoneLength);
    for (let list = 0; list < here; list++) {
      if (this.sources[places[list].list].starts & bit) offsetMarks.addEnds(places[list], overlap);
    }
  }

  private explainSection(page: PagePlaces, section: number): Explanation {
    const traces = this.features.map((): Explanation[] => []);
    page.seek(textZone(section, this.scoring.extraFields) - 1);
    this.scoreSection(page, section, traces);
    const parts = this.features.flatMap(({ kind, text }, i) =>
      traces[i].length > 0 ? [sum(kind, traces[i], text)] : [],
    );
    return sum('bonus', parts, 'best section');
  }
}
