/**
 * The insertions, deletions, substitutions and swaps of neighbours that turn `typed` into the `length` code units of
 * `text` from `start`, or `most + 1` if it takes more than `most`. It tries each edit at the first difference, which
 * is far quicker than filling a table while `most` is small.
 */
export function editDistance(typed: string, text: string, start: number, length: number, most: number): number {
  return editsFrom(typed, 0, text, start, start + length, most);
}

function editsFrom(typed: string, from: number, text: string, start: number, end: number, most: number): number {
  const surplus = typed.length - from - (end - start);
  if (Math.abs(surplus) > most) return most + 1;
  let i = from;
  let j = start;
  for (; i < typed.length && j < end && typed.charCodeAt(i) === text.charCodeAt(j); i++) j++;
  if (i === typed.length || j === end) return Math.abs(surplus);
  if (most === 0) return 1;
  const isSwap =
    i + 1 < typed.length &&
    j + 1 < end &&
    typed.charCodeAt(i) === text.charCodeAt(j + 1) &&
    typed.charCodeAt(i + 1) === text.charCodeAt(j);
  // Each try has to beat the best so far.
  let rest = most;
  if (isSwap) rest = editsFrom(typed, i + 2, text, j + 2, end, rest - 1);
  if (Math.abs(surplus) < rest) rest = editsFrom(typed, i + 1, text, j + 1, end, rest - 1);
  if (Math.abs(surplus - 1) < rest) rest = editsFrom(typed, i + 1, text, j, end, rest - 1);
  if (Math.abs(surplus + 1) < rest) rest = editsFrom(typed, i, text, j + 1, end, rest - 1);
  return rest + 1;
}
