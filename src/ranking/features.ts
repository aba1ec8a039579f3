import type { PostingList } from '../format/postings/list.ts';
import type { Form, Slot, Term } from './terms.ts';

/** Something that is counted in each zone of a page: a term, or two slots side by side. */
export interface Feature {
  kind: string;
  text: string;
  weight: number;
  idf: number;
  /** It is a whole heading, whose length then does not matter. */
  isName: boolean;
  /** For a pair, its bit in the masks of sources, and by how much its words overlap. A term has 0 for both. */
  bit: number;
  overlap: number;
}

/** What each occurrence of a list counts for in a feature. For a pair, that is as its second word. */
export interface Use {
  feature: number;
  weight: number;
  next: Use | undefined;
}

/** One of the query's lists, which is read once for a page however many features share it. */
export interface Source {
  list: PostingList;
  terms: Use | undefined;
  pairs: Use | undefined;
  /** The pairs that it can start, and that it can end. */
  starts: number;
  ends: number;
}

/** 0 if the feature is not among the uses. */
export function weightIn(uses: Use | undefined, feature: number): number {
  let use = uses;
  while (use && use.feature !== feature) use = use.next;
  return use ? use.weight : 0;
}

/** Within a section, a pair of adjacent words counts as a term of this weight. */
const PAIR_IN_SECTION = 0.5;

/** Pairs come first, so that a pair's bit gives its place. There may be up to 32 slots. */
export function featuresOf(terms: Term[], headings: Term[], slots: Slot[]): { features: Feature[]; sources: Source[] } {
  const features: Feature[] = [];
  const byList = new Map<PostingList, Source>();
  const sources: Source[] = [];
  const include = (forms: Form[], use: (source: Source, weight: number) => void): void => {
    for (const { list, weight } of forms) {
      // Its positions were too large to fetch.
      if (list.positions.values.length === 0) continue;
      let source = byList.get(list);
      if (!source) {
        source = { list, terms: undefined, pairs: undefined, starts: 0, ends: 0 };
        byList.set(list, source);
        sources.push(source);
      }
      use(source, weight);
    }
  };

  for (let i = 1; i < slots.length; i++) {
    const left = slots[i - 1];
    const right = slots[i];
    if (left.forms.length === 0 || right.forms.length === 0) continue;
    const bit = 1 << features.length;
    include(left.forms, (source) => {
      source.starts |= bit;
    });
    include(right.forms, (source, weight) => {
      source.ends |= bit;
      source.pairs = { feature: features.length, weight, next: source.pairs };
    });
    const text = `${left.text} ${right.text}`;
    const idf = (left.idf + right.idf) / 2;
    features.push({ kind: 'adjacent', text, weight: PAIR_IN_SECTION, idf, isName: false, bit, overlap: right.overlap });
  }
  const addTerm = ({ kind, text, weight, idf, forms }: Term, isName: boolean): void => {
    include(forms, (source, formWeight) => {
      source.terms = { feature: features.length, weight: formWeight, next: source.terms };
    });
    features.push({ kind, text, weight, idf, isName, bit: 0, overlap: 0 });
  };
  for (const term of terms) addTerm(term, false);
  for (const term of headings) addTerm(term, true);
  return { features, sources };
}
