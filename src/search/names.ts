import { nameOf, type Word } from '../analysis/word.ts';
import { nameKey } from '../format/dictionary.ts';
import type { PostingList } from '../format/postings/list.ts';
import { type FieldScoring, idf } from '../ranking/bm25.ts';
import { WEIGHTS } from '../ranking/parameters.ts';
import { type Form, type Group, type Term, termOf } from '../ranking/terms.ts';
import type { Dictionary } from './dictionary.ts';
import type { Scoring } from './open-index.ts';

/** How many forms and completions of the last word are tried as the end of a name. */
const MOST_ENDINGS = 12;
const QUALIFIER = /::|\./;
/** A longer query describes what it wants. */
const MOST_MEMBER_WORDS = 3;

export interface NamePlan {
  groups: Group[];
  /** Terms for the second stage, which lead a hit to the section that has the name. */
  headings: Term[];
}

const termOfOne = (kind: string, text: string, list: PostingList, rarity: number, fields: FieldScoring[]): Term =>
  termOf(kind, text, [{ text, list, weight: 1 }], 1, rarity, fields);

/**
 * Finds the pages that have a title, heading, link or key term that is just these words, or would be with another of
 * the last word's `endings`. The idf of such a term is the `worth` of all the query's other groups, which makes its
 * weights shares of what any page can score, and so lets an exact title always win.
 */
export function planNames(
  dictionary: Dictionary,
  scoring: Scoring,
  words: Word[],
  endings: Form[],
  worth: number,
): NamePlan {
  const text = nameOf(words);
  const typed = words[words.length - 1].whole.text;
  const lead = text.slice(0, text.length - typed.length);
  const plan: NamePlan = { groups: [], headings: [] };
  const addNaming = (terms: Term[]): void => {
    const [{ kind, text, forms, fields }] = terms;
    plan.groups.push({ terms });
    plan.headings.push(termOf(kind, text, forms, 1, worth, fields));
  };

  const list = dictionary.list(nameKey(text));
  if (list) addNaming([termOfOne('exact name', text, list, worth, scoring.exactNames)]);
  const member = memberTerms(dictionary, scoring, words);
  if (member) addNaming(member);

  const near: Form[] = [];
  for (const ending of endings.slice(0, MOST_ENDINGS)) {
    const other = ending.text === typed ? undefined : dictionary.list(nameKey(lead + ending.text));
    if (other) near.push({ text: lead + ending.text, list: other, weight: ending.weight });
  }
  const weight = endings[0]?.text === typed ? WEIGHTS.nearName : 1;
  if (near.length > 0) plan.groups.push({ terms: [termOf('near name', text, near, weight, worth, scoring.nearNames)] });
  return plan;
}

/** `Vec::push` may be nowhere as such, yet one page has the first in its title and an entry for the second. */
function memberTerms(dictionary: Dictionary, scoring: Scoring, words: Word[]): Term[] | undefined {
  const path = words.length > 1 ? words.map(({ whole }) => whole.text) : words[0].whole.text.split(QUALIFIER);
  const member = path[path.length - 1];
  const owner = path.length > 1 ? path[path.length - 2] : '';
  if (!member || !owner || words.length > MOST_MEMBER_WORDS) return undefined;
  const entries = dictionary.list(nameKey(member));
  const withMember = entries && dictionary.list(member);
  const withOwner = entries && dictionary.list(owner);
  if (!entries || !withMember || !withOwner) return undefined;
  const { documents } = dictionary.values.manifest.header;
  return [
    termOfOne('member', member, entries, idf(documents, withMember.documents), scoring.members),
    termOfOne('owner', owner, withOwner, idf(documents, withOwner.documents), scoring.owners),
  ];
}
