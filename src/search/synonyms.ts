import { analyze } from '../analysis/analyze.ts';
import { phraseKey } from '../analysis/phrase-key.ts';
import type { Word } from '../analysis/word.ts';
import type { Group } from '../ranking/terms.ts';
import type { OpenIndex } from './open-index.ts';
import type { QueryWord } from './parse-query.ts';
import { pagesWithPhrase } from './phrases.ts';
import type { WordPlanner } from './word-planner.ts';

const LONGEST_SYNONYM = 6;

/** Other ways to say the query's words from `first` up to `end`. */
export interface SynonymMatch {
  first: number;
  end: number;
  groups: Group[];
}

export function findSynonyms(words: QueryWord[], index: OpenIndex, planner: WordPlanner): SynonymMatch[] {
  const matches: SynonymMatch[] = [];
  if (index.synonyms.size === 0) return matches;
  const keys = words.map(({ word }) => phraseKey([word], index.stemmers));
  for (let first = 0; first < words.length; first++) {
    for (let end = first + 1; end <= Math.min(words.length, first + LONGEST_SYNONYM) && !words[end - 1].quoted; end++) {
      const others = index.synonyms.get(keys.slice(first, end).join(' '));
      if (others) matches.push({ first, end, groups: others.flatMap((other) => groupsFor(analyze(other), planner)) });
    }
  }
  return matches;
}

function groupsFor(words: Word[], planner: WordPlanner): Group[] {
  const firsts = words.map((word) => planner.plan(word).groups[0]);
  const within = words.length > 1 ? pagesWithPhrase(planner.dictionary, words) : undefined;
  if (words.length === 0 || firsts.some((group) => group === undefined)) return [];
  const terms = firsts.flatMap((group) => group.terms);
  return [{ terms: terms.map((term) => ({ ...term, kind: 'synonym', weight: 1 })), within }];
}
