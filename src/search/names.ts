import { nameOf, type Word } from '../analysis/word.ts';
import { nameKey } from '../format/dictionary.ts';
import { WEIGHTS } from '../ranking/parameters.ts';
import { type Form, type Group, termOf, worthOf } from '../ranking/terms.ts';
import type { Dictionary } from './dictionary.ts';
import type { Scoring } from './open-index.ts';

/** How many forms and completions of the last word are tried as the end of a name. */
const MOST_ENDINGS = 12;

/**
 * Groups for the pages that have a title, heading, link or key term that is just these words, or would be with
 * another of the last word's `endings`. Their idf is the worth of all the query's other groups, which makes their
 * weights shares of what any page can score, and so lets an exact title always win.
 */
export function nameGroups(
  dictionary: Dictionary,
  scoring: Scoring,
  words: Word[],
  endings: Form[],
  others: Group[],
): Group[] {
  const text = nameOf(words);
  const typed = words[words.length - 1].whole.text;
  const lead = text.slice(0, text.length - typed.length);
  const idf = worthOf(others);
  const groups: Group[] = [];

  const list = dictionary.list(nameKey(text));
  if (list)
    groups.push({ terms: [termOf('exact name', text, [{ text, list, weight: 1 }], 1, idf, scoring.exactNames)] });

  const near: Form[] = [];
  for (const ending of endings.slice(0, MOST_ENDINGS)) {
    const other = ending.text === typed ? undefined : dictionary.list(nameKey(lead + ending.text));
    if (other) near.push({ text: lead + ending.text, list: other, weight: ending.weight });
  }
  const weight = endings[0]?.text === typed ? WEIGHTS.nearName : 1;
  if (near.length > 0) groups.push({ terms: [termOf('near name', text, near, weight, idf, scoring.nearNames)] });
  return groups;
}
