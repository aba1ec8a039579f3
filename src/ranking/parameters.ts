import type { ManifestHeader } from '../format/manifest.ts';
import { BUILT_IN_FIELDS, Field, type FieldTuning, type Tuning, WHOLE_TITLE } from '../format/settings.ts';
import { FieldScoring } from './bm25.ts';

export const RANKINGS = ['default', 'bm25', 'tfidf'] as const;
export type RankingName = (typeof RANKINGS)[number];

type Parameters = Required<FieldTuning>;

const PLAIN: Parameters = { weight: 1, k1: 1.2, b: 0.75 };

const DEFAULT_FIELDS = new Map<string, Parameters>([
  ['title', { weight: 1.3, k1: 1, b: 0.6 }],
  ['headings', { weight: 0.3, k1: 1.2, b: 0.3 }],
  ['text', { weight: 1, k1: 1.2, b: 0.65 }],
  ['muted', { weight: 0.2, k1: 1.2, b: 0 }],
  ['links', { weight: 0.4, k1: 0.8, b: 0.3 }],
  ['terms', { weight: 0.3, k1: 1.2, b: 0.1 }],
  ['slug', { weight: 0.3, k1: 1.2, b: 0.5 }],
]);

/** The weights of what is scored besides the words themselves. docs/ranking.md gives the reason for each. */
export const WEIGHTS = {
  exactForm: 0.25,
  parts: 0.25,
  completion: 0.6,
  synonym: 0.8,
  nearName: 0.6,
  phrase: 1.3,
} as const;

// A name counts nearly in full the first time, however long its field is.
const flat = (weight: number): Parameters => ({ weight, k1: 0.1, b: 0 });
const NEAR_NAMES = new Map<number, Parameters>([
  [Field.title, { weight: 0.6, k1: 1.2, b: 0 }],
  [Field.headings, flat(0.9)],
  [Field.links, flat(1.5)],
  [Field.terms, flat(0.5)],
]);
// A whole title is worth 24 times the query, which is more than all else together. A shortened one is worth about 1.
const EXACT_NAMES = new Map(NEAR_NAMES).set(Field.title, { weight: 72, k1: 2 * WHOLE_TITLE, b: 0 });

const MEMBERS = new Map<number, Parameters>([
  [Field.headings, flat(1.4)],
  [Field.terms, flat(0.5)],
]);
const OWNERS = new Map<number, Parameters>([[Field.title, { weight: 1.4, k1: 1.2, b: 0.75 }]]);
const NAMES = { exact: EXACT_NAMES, near: NEAR_NAMES, member: MEMBERS, owner: OWNERS };

const SECTION_HEADING: Parameters = { weight: 1, k1: 1.2, b: 0.5 };
const SECTION_TEXT: Parameters = { weight: 0.3, k1: 1.2, b: 0.2 };
const SECTION_NAME = flat(0.45);
const ADJACENT: Parameters = { weight: 0.3, k1: 1.2, b: 0 };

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

/** A few words name what is wanted, and a title that has them is it. A sentence describes it, and the text decides. */
export const SENTENCE_WORDS = 6;
const TITLE_IN_SENTENCE = 0.5;

export function sentenceFields(fields: FieldScoring[]): FieldScoring[] {
  const { name, weight, k1, b, averageLength } = fields[Field.title];
  const title = new FieldScoring(name, { weight: weight * TITLE_IN_SENTENCE, k1, b }, averageLength);
  return fields.with(Field.title, title);
}

/** For the terms that are names: what it is worth to be called that, by field. */
export function nameFields(fields: FieldScoring[], kind: keyof typeof NAMES): FieldScoring[] {
  return fields.map((scoring, field) => {
    const parameters = scoring.weight > 0 ? NAMES[kind].get(field) : undefined;
    return new FieldScoring(scoring.name, parameters ?? flat(0), scoring.averageLength);
  });
}

export interface SectionScoring {
  heading: FieldScoring;
  text: FieldScoring;
  name: FieldScoring;
  adjacent: FieldScoring;
  /** A catalog's records have one section each, which would only repeat their score. */
  counts: boolean;
  extraFields: number;
}

export function sectionScoring(header: ManifestHeader, fields: FieldScoring[]): SectionScoring {
  const average = (...of: number[]): number =>
    of.reduce((words, field) => words + header.fields[field].words, 0) / header.sections || 1;
  return {
    heading: new FieldScoring('section heading', SECTION_HEADING, average(Field.title, Field.headings)),
    text: new FieldScoring('section text', SECTION_TEXT, average(Field.text, Field.muted)),
    name: new FieldScoring('section name', SECTION_NAME),
    adjacent: new FieldScoring('adjacent words', ADJACENT),
    counts: header.sections > header.documents,
    extraFields: fields.length - BUILT_IN_FIELDS.length,
  };
}
