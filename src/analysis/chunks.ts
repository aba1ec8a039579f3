// White space, and the punctuation that no word or operator contains. Cutting at it first leaves short pieces that
// repeat, which the indexer and the highlighter analyse only once.
const BREAKS = new Uint8Array(0x10000).fill(1, 0, 33);
for (const character of ',;()[]{}"`\u00a0“”«»—\u3000、。，；：！？（）「」『』《》')
  BREAKS[character.charCodeAt(0)] = 1;

export const isBreak = (code: number): boolean => BREAKS[code] === 1;

export function chunkStart(text: string, from: number): number {
  let at = from;
  while (at < text.length && isBreak(text.charCodeAt(at))) at++;
  return at;
}

export function chunkEnd(text: string, start: number): number {
  let at = start;
  while (at < text.length && !isBreak(text.charCodeAt(at))) at++;
  return at;
}
