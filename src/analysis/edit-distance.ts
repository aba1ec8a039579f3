const LONGEST = 128;
const rows = [new Uint8Array(LONGEST + 2), new Uint8Array(LONGEST + 2), new Uint8Array(LONGEST + 2)];

/**
 * The insertions, deletions, substitutions and swaps of neighbours that turn `typed` into the `length` code units of
 * `text` from `start`, or `most + 1` if it takes more than `most`. Only the band that can stay within `most` is filled.
 */
export function editDistance(typed: string, text: string, start: number, length: number, most: number): number {
  const tooFar = most + 1;
  if (Math.abs(typed.length - length) > most || length > LONGEST) return tooFar;
  let older = rows[0];
  let above = rows[1];
  let row = rows[2];
  for (let j = 0; j <= tooFar; j++) above[j] = j;
  for (let i = 1; i <= typed.length; i++) {
    const letter = typed.charCodeAt(i - 1);
    const first = Math.max(1, i - most);
    const last = Math.min(length, i + most);
    let least = Math.min(i, tooFar);
    row[first - 1] = least;
    for (let j = first; j <= last; j++) {
      const other = text.charCodeAt(start + j - 1);
      let cost = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (letter === other ? 0 : 1));
      if (i > 1 && j > 1 && letter === text.charCodeAt(start + j - 2) && other === typed.charCodeAt(i - 2)) {
        cost = Math.min(cost, older[j - 2] + 1);
      }
      row[j] = cost;
      if (cost < least) least = cost;
    }
    if (least > most) return tooFar;
    row[last + 1] = tooFar;
    const spare = older;
    older = above;
    above = row;
    row = spare;
  }
  return Math.min(above[length], tooFar);
}
