import { smallestParts } from '../analysis/word.ts';
import { capWorth, scaleGroups, worthOf } from '../ranking/terms.ts';
import { type Correction, correctName, correctParts } from './corrections.ts';
import { editsAllowed, lexiconValues } from './near-words.ts';
import type { QueryWord } from './parse-query.ts';
import { LEXICON, type Values } from './values.ts';
import type { Among, WordPlan, WordPlanner } from './word-planner.ts';

const READS_AT_ONCE = 6;
/** A number or a version, perhaps with a unit: 10.12, v2.1, 3.5mm. */
const NUMBER = /^v?\d[\d.:/_-]*[a-z]{0,3}$/;

/** Fetching the lexicon before any word is known to be misspelt is what keeps a typo to one more round. */
export function expectTypos(values: Values, words: QueryWord[]): void {
  const wanted = new Set<number>();
  for (const { word, quoted } of words) {
    for (const { text } of word.kind === 'word' && !quoted ? smallestParts(word) : []) {
      if (editsAllowed(text.length + 1) > 0) for (const value of lexiconValues(values, text.length)) wanted.add(value);
    }
  }
  // A very large lexicon is not worth a round of its own on every cold query.
  if (wanted.size > Math.max(2, READS_AT_ONCE - values.missingCount)) return;
  for (const value of wanted) values.get(value, LEXICON);
}

/** Only a word that the site lacks may be a typo, and never a number. */
export const isSuspect = ({ word, quoted }: QueryWord, plan: WordPlan): boolean =>
  word.kind === 'word' && !quoted && !plan.known && !NUMBER.test(word.whole.text);

/** Likeliest first. */
export function correctionsFor(query: string, typed: QueryWord, plan: WordPlan, planner: WordPlanner): Correction[] {
  if (plan.groups.length === 0) return correctParts(planner.dictionary, query, typed, plan.unknown);
  // Each part is on the site, but one is still a slip if it is there only by its stem, or if no page has them all.
  const byStem = plan.slots.some(({ text, forms }) => !forms.some((form) => form.text.startsWith(text)));
  if (!byStem && !planner.pagesOf(plan.groups)?.isEmpty()) return [];
  const { whole } = typed.word;
  return correctName(
    planner.dictionary,
    typed.word,
    whole.text.slice(0, smallestParts(typed.word)[0].end - whole.start),
  );
}

/** The likeliest correction stands for the word. The others are searched too, for less. */
export function planCorrections([likeliest, ...others]: Correction[], planner: WordPlanner, among?: Among): WordPlan {
  const plan = planner.plan(likeliest.word, among);
  const most = worthOf(plan.groups.slice(0, 1));
  for (const { word, weight } of others) {
    if (plan.endings.some((form) => form.text === word.whole.text)) continue;
    const groups = planner.plan(word).groups.slice(0, 1);
    capWorth(groups, most);
    scaleGroups(groups, weight);
    for (const { terms } of groups) terms[0].kind = 'other correction';
    plan.groups.push(...groups);
  }
  return plan;
}
