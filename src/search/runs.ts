import { type Word, wordOfOne } from '../analysis/word.ts';
import { pagesWithPhrase } from './phrases.ts';
import type { WordPlan, WordPlanner } from './word-planner.ts';

export const isLongRun = (word: Word): boolean => word.kind === 'run' && word.readings[0].length > 1;

/**
 * A run of unspaced text must stand on a page as it was typed. If no page has it, it is a question rather than a
 * quotation, and unless it is `required`, any of its pairs of characters may match.
 */
export function narrowRun(word: Word, plan: WordPlan, planner: WordPlanner, required: boolean): void {
  const within = pagesWithPhrase(planner.dictionary, [word]);
  if (!within) return;
  if (required || !within.isEmpty()) for (const group of plan.groups) group.within = within;
  else plan.groups = word.readings[0].flatMap((pair) => planner.plan(wordOfOne('run', pair)).groups);
}
