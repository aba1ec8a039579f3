import { lowestField as lowestBit } from '../format/frequencies.ts';
import { STRIDE } from '../format/passages.ts';
import { type Feature, type Source, weightIn } from './features.ts';
import { offsetMarks, strideMarks } from './marks.ts';
import type { PagePlaces } from './page-reader.ts';

/** Finds the query's features in the zone that a page stands on. */
export class ZoneCounter {
  /** After `count`: the features that the zone has, and by feature, how often. */
  readonly found: number[] = [];
  readonly tfs: number[] = [];
  private foundCount = 0;
  private readonly features: Feature[];
  private readonly sources: Source[];

  constructor(features: Feature[], sources: Source[]) {
    this.features = features;
    this.sources = sources;
    for (let i = 0; i < features.length; i++) {
      // Negative zero is no small integer, so V8 keeps the array as plain doubles from the start.
      this.tfs.push(-0);
      this.found.push(0);
    }
  }

  /** Returns how many features the zone has. */
  count(page: PagePlaces): number {
    const { found, tfs, sources } = this;
    const { here, places } = page;
    for (let i = 0; i < this.foundCount; i++) tfs[found[i]] = 0;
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
    this.foundCount = count;
    return count;
  }

  /** Whether the first `pairs` features follow on from one another somewhere. */
  hasRun(page: PagePlaces, pairs: number): boolean {
    this.markFirstWords(page, this.features[0]);
    for (let pair = 0; pair < pairs; pair++) {
      const ends: number[] = [];
      for (let list = 0; list < page.here; list++) {
        const places = page.places[list];
        if (this.sources[places.list].ends & (1 << pair)) offsetMarks.follow(places, ends);
      }
      if (ends.length === 0) return false;
      if (pair + 1 < pairs) offsetMarks.replace(page.zoneLength, ends, this.features[pair + 1].overlap);
    }
    return true;
  }

  /** The stride that, with the next, holds most of the query. */
  bestStride(page: PagePlaces): number {
    const { features, found } = this;
    const scores = new Array<number>(((page.zoneLength / STRIDE) | 0) + 1).fill(-0);
    for (let i = 0, count = this.count(page); i < count; i++) {
      const feature = features[found[i]];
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

  private markFirstWords({ zoneLength, here, places }: PagePlaces, { bit, overlap }: Feature): void {
    offsetMarks.clear(zoneLength);
    for (let list = 0; list < here; list++) {
      if (this.sources[places[list].list].starts & bit) offsetMarks.addEnds(places[list], overlap);
    }
  }
}
