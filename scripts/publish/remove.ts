import { manifestKey } from '../../src/format/keys.ts';
import { type CleanUpResult, tryCleanUp } from './clean-up.ts';
import { hold, needsHold } from './hold.ts';
import { readMarks } from './marks.ts';
import type { Namespace } from './namespace.ts';
import type { Reporter } from './reporter.ts';
import { manifestsIn, requireIndex } from './stored-index.ts';
import { switchIndex } from './switch-index.ts';

/** Deletes an index's manifest. Its values are left to clean-up, since other indexes may share them. */
export async function removeIndex(kv: Namespace, name: string, reporter: Reporter): Promise<CleanUpResult> {
  const [chain, marks] = await Promise.all([requireIndex(kv, name), readMarks(kv)]);
  if (needsHold(manifestsIn(chain), marks)) await hold(kv, manifestsIn(chain), reporter);
  await switchIndex(kv, { name, before: chain, apply: () => kv.delete([manifestKey(name)]) }, reporter);
  return tryCleanUp(kv);
}
