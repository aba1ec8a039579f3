import { NO_ZONE, textZone } from '../format/positions.ts';
import { type Explanation, given, sum } from './explanation.ts';
import { type Feature, featuresOf } from './features.ts';
import { type PagePlaces, PageReader } from './page-reader.ts';
import { type SectionScoring, WEIGHTS } from './parameters.ts';
import type { Slot, Term } from './terms.ts';
import { ZoneCounter } from './zone-counter.ts';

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

interface QueryText {
  terms: Term[];
  headings: Term[];
  slots: Slot[];
  /** One for each word. */
  clauses: unknown[];
}

const MOST_SECTIONS = 3;
/** Two words in a row are only a pair. */
const LEAST_PHRASE_WORDS = 3;

/** The second look at a page, by the places of the query's words: its best section, and words side by side. */
export class PageScorer {
  private readonly features: Feature[];
  private readonly counter: ZoneCounter;
  private readonly reader: PageReader;
  private readonly scoring: SectionScoring;
  private readonly mostSections: number;
  /** By pair: how often it is on the page in hand. */
  private readonly totals: number[] = [];
  /** What a section gains if it has all the words in a row, as where the query was copied from it. */
  private readonly phraseWorth: number = 0;
  private pageHasPhrase = false;

  /** `quoting` also finds the sections to show. */
  constructor({ terms, headings, slots, clauses }: QueryText, scoring: SectionScoring, quoting: boolean) {
    const { features, sources } = featuresOf(
      scoring.counts || quoting ? terms : [],
      scoring.counts ? headings : [],
      slots,
    );
    this.features = features;
    this.counter = new ZoneCounter(features, sources);
    this.reader = new PageReader(sources.map(({ list }) => list));
    this.scoring = scoring;
    this.mostSections = quoting ? MOST_SECTIONS : 1;
    for (const { bit, idf } of features) {
      if (bit === 0) continue;
      this.totals.push(-0);
      if (clauses.length >= LEAST_PHRASE_WORDS) this.phraseWorth += WEIGHTS.phrase * idf;
    }
  }

  score(document: number, trace?: Explanation[]): ScoredPage {
    const { features, totals } = this;
    const { adjacent, counts } = this.scoring;
    const places = this.reader.read(document);
    for (let pair = 0; pair < totals.length; pair++) totals[pair] = 0;
    this.pageHasPhrase = false;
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
    } else if (this.pageHasPhrase) {
      bonus += this.phraseWorth;
      trace?.push(given('bonus', this.phraseWorth, 'phrase'));
    }
    return { bonus, sections, places };
  }

  /** The stride of a section's text that, with the next, holds most of the query. */
  bestStride({ places: page }: ScoredPage, section: number): number {
    const zone = textZone(section, this.scoring.extraFields);
    page.seek(zone);
    return page.zone === zone ? this.counter.bestStride(page) : 0;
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

  /** Scores the zones from the one in hand to the section's end. `traces` receives reasons by feature, then others. */
  private scoreSection(page: PagePlaces, section: number, traces?: Explanation[][]): number {
    const { features, counter } = this;
    const { found, tfs } = counter;
    const last = textZone(section, this.scoring.extraFields);
    let score = 0;
    let hasPhrase = false;
    for (; page.zone <= last; page.seek(page.zone + 1)) {
      const usual = page.zone === last ? this.scoring.text : this.scoring.heading;
      let pairs = 0;
      for (let i = 0, count = counter.count(page); i < count; i++) {
        const number = found[i];
        const { weight, idf, bit, isName } = features[number];
        const scoring = isName ? this.scoring.name : usual;
        score += scoring.score(weight * idf, tfs[number], page.zoneLength);
        traces?.[number].push(scoring.explain(weight, idf, tfs[number], page.zoneLength));
        if (bit === 0) continue;
        this.totals[number] += tfs[number];
        pairs++;
      }
      hasPhrase ||= this.phraseWorth > 0 && pairs > 1 && pairs === this.totals.length && counter.hasRun(page, pairs);
    }
    if (!hasPhrase) return score;
    this.pageHasPhrase = true;
    traces?.[features.length].push(given('phrase', this.phraseWorth));
    return score + this.phraseWorth;
  }

  private explainSection(page: PagePlaces, section: number): Explanation {
    const traces = Array.from({ length: this.features.length + 1 }, (): Explanation[] => []);
    page.seek(textZone(section, this.scoring.extraFields) - 1);
    this.scoreSection(page, section, traces);
    const parts = traces.flatMap((trace, i) => {
      const feature = this.features[i];
      return feature && trace.length > 0 ? [sum(feature.kind, trace, feature.text)] : trace;
    });
    return sum('bonus', parts, 'best section');
  }
}
