import type { FieldTuning, Tuning } from '../../src/format/settings.ts';
import { RANKINGS } from '../../src/search/request.ts';
import type { IndexAccess } from '../../src/search/search.ts';
import { openIndexFolder } from '../build/index-folder.ts';
import { loadConfig } from '../config/load.ts';
import { UserError } from '../user-error.ts';
import type { Ranker } from './evaluate.ts';

const NAMES = 'ranking, k1, b, FIELD.weight, FIELD.k1, FIELD.b, config and index';

export function parseAmount(name: string, text: string, most: number): number {
  if (text.trim() && Number(text) >= 0 && Number(text) <= most) return Number(text);
  throw new UserError(`${name} needs a number from 0 to ${most}, not "${text}".`);
}

/** Cuts `a=1,b=2` into pairs. A comma that no `NAME=` follows is part of a value, such as a path. */
export function parsePairs(lists: string[]): [string, string][] {
  return lists
    .flatMap((list) => list.split(/,(?=[^,=/]+=)/))
    .map((pair) => {
      const [, name, value] = /^([^=]+)=(.*)$/.exec(pair) ?? [];
      if (!name) throw new UserError(`"${pair}" must have the form NAME=VALUE.`);
      return [name.trim(), value.trim()];
    });
}

function withParameter(tuning: Tuning, name: string, value: string, index: IndexAccess): Tuning {
  const [, field, key] = /^(?:(.+)\.)?(weight|k1|b)$/.exec(name) ?? [];
  if (!key || name === 'weight') throw new UserError(`"${name}" is not a setting. The settings are ${NAMES}.`);
  const change: FieldTuning = { [key]: parseAmount(name, value, key === 'b' ? 1 : 1000) };
  if (!field) return { ...tuning, ...change };
  const fields = index.manifest.header.fields.map(({ name }) => name);
  if (!fields.includes(field)) throw new UserError(`The index has no field "${field}". It has ${fields.join(', ')}.`);
  const earlier = new Map(Object.entries(tuning.fields ?? {})).get(field);
  return { ...tuning, fields: { ...tuning.fields, [field]: { ...earlier, ...change } } };
}

/** An index and a way to rank it, from pairs such as `ranking=bm25` or `title.weight=2`. */
export async function openSetting(folder: string, lists: string[]): Promise<{ index: IndexAccess; ranker: Ranker }> {
  const pairs = new Map(parsePairs(lists));
  const { index: other, config, ranking: named = 'default', ...parameters } = Object.fromEntries(pairs);
  const ranking = RANKINGS.find((name) => name === named);
  if (!ranking) throw new UserError(`The ranking must be one of ${RANKINGS.join(', ')}, not "${named}".`);
  const index = await openIndexFolder(other ?? folder);
  let tuning = config === undefined ? undefined : (await loadConfig({ config })).ranking;
  for (const [name, value] of Object.entries(parameters)) tuning = withParameter(tuning ?? {}, name, value, index);
  return { index, ranker: { ranking, tuning } };
}
