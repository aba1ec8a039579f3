import { fold } from './fold.ts';
import { normalize } from './shape.ts';

/** Stands for a code unit that folds to nothing, to several, or to something that depends on its neighbours. */
export const IRREGULAR = 1;

const COMBINES = /[\p{M}\u1100-\u11ff\ud800-\udfff]/u;
/** By code unit, for the characters met so far. */
const folded = new Uint16Array(0x10000);

/** What a code unit becomes in a token. It lets a scan rule most text out without analysing it. */
export function foldUnit(code: number): number {
  return folded[code] || learn(code);
}

function learn(code: number): number {
  const character = String.fromCharCode(code);
  const text = code < 128 ? character.toLowerCase() : fold(normalize(character).toLowerCase());
  folded[code] = text.length === 1 && (code < 128 || !COMBINES.test(text)) ? text.charCodeAt(0) : IRREGULAR;
  return folded[code];
}
