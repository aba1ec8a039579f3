import { loadStemmer, type Stemmer } from '../analysis/stemmers.ts';
import { viewOf } from '../format/bytes.ts';
import type { Manifest } from '../format/manifest.ts';
import { PassageDirectory } from '../format/passages.ts';
import type { Tuning } from '../format/settings.ts';
import type { FieldScoring } from '../ranking/bm25.ts';
import {
  nameFields,
  type RankingName,
  resolveFields,
  type SectionScoring,
  sectionScoring,
  sentenceFields,
} from '../ranking/parameters.ts';
import { RequestError } from './request.ts';

export interface Scoring {
  fields: FieldScoring[];
  sentenceFields: FieldScoring[];
  exactNames: FieldScoring[];
  nearNames: FieldScoring[];
  members: FieldScoring[];
  owners: FieldScoring[];
  sections: SectionScoring;
}

/** What every query on one index shares. */
export interface OpenIndex {
  stemmers: Stemmer[];
  synonyms: Map<string, string[]>;
  passages: PassageDirectory;
  defaultScoring: Scoring;
}

const opened = new WeakMap<Manifest, OpenIndex>();

export const alreadyOpen = (manifest: Manifest): OpenIndex | undefined => opened.get(manifest);

export async function openIndex(manifest: Manifest): Promise<OpenIndex> {
  const index = {
    stemmers: await Promise.all(manifest.header.stemmers.map(loadStemmer)),
    synonyms: new Map(manifest.header.synonyms),
    passages: new PassageDirectory(viewOf(manifest.passageStarts)),
    defaultScoring: scoringFor(manifest, 'default'),
  };
  opened.set(manifest, index);
  return index;
}

export function scoringFor({ header }: Manifest, ranking: RankingName, tuning?: Tuning): Scoring {
  const fields = resolveFields(header, ranking, tuning);
  const known = fields.map(({ name }) => name);
  for (const name of Object.keys(tuning?.fields ?? {})) {
    if (known.includes(name)) continue;
    throw new RequestError(
      'bad_parameter',
      `"weight" names the field "${name}", but there are only ${known.join(', ')}.`,
    );
  }
  return {
    fields,
    sentenceFields: sentenceFields(fields),
    exactNames: nameFields(fields, 'exact'),
    nearNames: nameFields(fields, 'near'),
    members: nameFields(fields, 'member'),
    owners: nameFields(fields, 'owner'),
    sections: sectionScoring(header, fields),
  };
}
