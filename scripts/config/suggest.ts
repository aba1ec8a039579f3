import { closest, distance } from 'fastest-levenshtein';

/** A sentence that names the choice which `written` was probably meant to be, or else all of them. */
export function suggest(written: string, choices: readonly string[]): string {
  const lower = written.toLowerCase();
  const lowerChoices = choices.map((choice) => choice.toLowerCase());
  const nearest = closest(lower, lowerChoices);
  const near = nearest !== undefined && distance(lower, nearest) <= Math.max(2, lower.length / 3) && lower.length > 2;
  const index = lowerChoices.findIndex((choice) =>
    near ? choice === nearest : lower.length > 3 && choice.startsWith(lower.replace(/s$/, '')),
  );
  return index < 0 ? `The choices are ${choices.join(', ')}.` : `Did you mean "${choices[index]}"?`;
}
