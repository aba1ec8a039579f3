import { analyze } from '../analysis/analyze.ts';
import { type Token, wordOfOne } from '../analysis/word.ts';
import { nameKey } from '../format/dictionary.ts';
import type { Correction } from './corrections.ts';
import type { Dictionary } from './dictionary.ts';
import { splitInTwo } from './near-words.ts';

const MOST_JOINTS = 4;
const JOINTS = /[-_.]/g;
const SHARDS_SEARCHED = 3;
const LEAST_PIECE = 2;

/** It is searched whole, because its parts lie in shards that would cost a second round. */
function asWhole(typed: Token, text: string): Correction {
  return { text, word: wordOfOne('word', { ...typed, text, written: text }), weight: 1 };
}

/** The name that was typed without its joints, as `pgdump` is for `pg_dump`. */
export function withJoints(dictionary: Dictionary, typed: Token): Correction | undefined {
  const { text } = typed;
  let name: string | undefined;
  dictionary.scan(text.slice(0, 2), SHARDS_SEARCHED, (shard) => {
    const joints = shard.keyLength - text.length;
    if (name === undefined && joints > 0 && joints <= MOST_JOINTS && shard.key().replace(JOINTS, '') === text) {
      name = shard.key();
    }
  });
  return name === undefined ? undefined : asWhole(typed, name);
}

/** The contraction that was typed without its apostrophe, as `dont` is for `don't`. */
export function withApostrophe(dictionary: Dictionary, typed: Token): Correction | undefined {
  const { text } = typed;
  for (let at = text.length - 1; at >= Math.max(LEAST_PIECE, text.length - 2); at--) {
    const contraction = `${text.slice(0, at)}'${text.slice(at)}`;
    if (dictionary.list(contraction)) return asWhole(typed, contraction);
  }
  return undefined;
}

/**
 * The two words that were typed without their space. They are searched as a compound, so a page needs both.
 * With `mustName`, they must be what a title, heading, link or key term says.
 */
export function withSpace(dictionary: Dictionary, { text }: Token, mustName: boolean): Correction | undefined {
  let halves: string[] | undefined;
  for (let cut = LEAST_PIECE; !halves && cut <= text.length - LEAST_PIECE; cut++) {
    const pair = [text.slice(0, cut), text.slice(cut)];
    if (dictionary.list(nameKey(pair.join(' ')))) halves = pair;
  }
  if (!mustName) halves ??= splitInTwo(dictionary.values, text);
  return halves && { text: halves.join(' '), word: analyze(halves.join('_'))[0], weight: 1 };
}
