import type { ManifestHeader } from '../format/manifest.ts';
import { Field, type FieldTuning, type Tuning } from '../format/settings.ts';
import { FieldScoring } from './bm25.ts';

export const RANKINGS = ['default', 'bm25', 'tfidf'] as const;
export type RankingName = (typeof RANKINGS)[number];

type Parameters = Required<FieldTuning>;

const PLAIN: Parameters = { weight: 1, k1: 1.2, b: 0.75 };

export const DEFAULT_FIELDS = new Map<string, Parameters>([
  ['title', { weight: 0.6, k1: 1.2, b: 0.75 }],
  ['headings', { weight: 0.4, k1: 1.2, b: 0.3 }],
  ['text', { weight: 1, k1: 1.2, b: 0.5 }],
  ['muted', { weight: 0.2, k1: 1.2, b: 0 }],
  ['links', { weight: 0.4, k1: 1.2, b: 0.3 }],
  ['terms', { weight: 0.3, k1: 1.2, b: 0.3 }],
  ['slug', { weight: 0.2, k1: 1.2, b: 0.5 }],
]);

/** What the default ranking adds to BM25. docs/ranking.md gives the reason for each. */
export const WEIGHTS = {
  exactForm: 0.25,
  parts: 0.25,
  hyphenParts: 0.8,
  completion: 0.3,
  synonym: 0.8,
  exactTitle: 20,
  nearTitle: 0.6,
  nearName: 0.6,
  nameK1: 1.2,
  nameTitleK1: 1.2,
  nearNames: 8,
  inlinks: 0.15,
  lengthPrior: 0.05,
  exactHeading: 0.6,
  exactLink: 0.3,
  exactTerm: 0.4,
  sectionHeading: 0.5,
  sectionText: 0.3,
  sectionB: 0.5,
  sectionHeadingB: 0.5,
  adjacent: 0.2,
  window: 20,
  completions: 24,
  shortName: 32,
  margin: 0.5,
  common: 0.05,
  compPow: 0.3,
};

/** Each field's parameters: the request's, else the index's, else the ranking's own. */
export function resolveFields(header: ManifestHeader, ranking: RankingName, tuning: Tuning = {}): FieldScoring[] {
  return header.fields.map(({ name, documents, words }, field) => {
    // These two repeat text that another field has, so the bare formulas leave them out.
    const repeats = field === Field.terms || field === Field.slug;
    let { weight, k1, b } = (ranking === 'default' ? DEFAULT_FIELDS.get(name) : undefined) ?? PLAIN;
    if (ranking !== 'default' && repeats) weight = 0;
    for (const layer of [header.tuning, tuning]) {
      const own = layer.fields && Object.hasOwn(layer.fields, name) ? layer.fields[name] : undefined;
      weight = own?.weight ?? weight;
      k1 = own?.k1 ?? layer.k1 ?? k1;
      b = own?.b ?? layer.b ?? b;
    }
    return new FieldScoring(name, { weight, k1, b }, words / documents || 1, ranking === 'tfidf');
  });
}

/** For the term that stands for the whole query: what it is worth to be called exactly that, by field. */
export function nameFields(fields: FieldScoring[], exact: boolean): FieldScoring[] {
  const weights = new Map<number, number>([
    [Field.title, exact ? WEIGHTS.exactTitle : WEIGHTS.nearTitle],
    [Field.headings, WEIGHTS.exactHeading],
    [Field.links, WEIGHTS.exactLink],
    [Field.terms, WEIGHTS.exactTerm],
  ]);
  return fields.map(({ name, weight }, field) => {
    const k1 = field === Field.title ? (exact ? WEIGHTS.shortName : WEIGHTS.nameTitleK1) : WEIGHTS.nameK1;
    return new FieldScoring(name, { weight: weight === 0 ? 0 : (weights.get(field) ?? 0), k1, b: 0 });
  });
}

export interface SectionScoring {
  heading: FieldScoring;
  text: FieldScoring;
  adjacent: FieldScoring;
  /** A catalog's records have one section each, which would only repeat their score. */
  counts: boolean;
  extraFields: number;
}

export function sectionScoring(header: ManifestHeader, fields: FieldScoring[]): SectionScoring {
  const average = (...of: number[]): number =>
    of.reduce((words, field) => words + header.fields[field].words, 0) / header.sections || 1;
  const { k1 } = PLAIN;
  const heading = { weight: WEIGHTS.sectionHeading, k1, b: WEIGHTS.sectionHeadingB };
  const text = { weight: WEIGHTS.sectionText, k1, b: WEIGHTS.sectionB };
  return {
    heading: new FieldScoring('section heading', heading, average(Field.title, Field.headings)),
    text: new FieldScoring('section text', text, average(Field.text, Field.muted)),
    adjacent: new FieldScoring('adjacent words', { weight: WEIGHTS.adjacent, k1, b: 0 }),
    counts: header.sections > header.documents,
    extraFields: fields.length - Object.keys(Field).length,
  };
}
