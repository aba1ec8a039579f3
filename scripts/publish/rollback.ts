import type { Manifest } from '../../src/format/manifest.ts';
import { UserError } from '../user-error.ts';
import { listValues } from './clean-up.ts';
import { refuseExposure, refuseOverdue } from './guards.ts';
import { hold, needsHold } from './hold.ts';
import { readMarks } from './marks.ts';
import type { Namespace } from './namespace.ts';
import type { Reporter } from './reporter.ts';
import { manifestsIn, OWN_VERSION, readLabel, requireIndex, writeIndex } from './stored-index.ts';
import { switchIndex } from './switch-index.ts';
import { describeFaults, verifyValues } from './verify-values.ts';

export interface RollbackOptions {
  name: string;
  force?: boolean;
  dryRun?: boolean;
}

/** Swaps the live index with the previous one, so that a second rollback undoes the first. Gives the restored one. */
export async function rollback(kv: Namespace, options: RollbackOptions, reporter: Reporter): Promise<Manifest> {
  const { name } = options;
  const startedAt = Date.now();
  const [chain, marks] = await Promise.all([requireIndex(kv, name), readMarks(kv)]);
  const [live, previous] = chain.links;
  if (!previous) throw new UserError(`The index "${name}" has no previous one to return to.`);
  const restored = previous.manifest;
  if (!restored) {
    const cause = previous.version === OWN_VERSION ? 'is damaged' : `has ${previous.version}, not ${OWN_VERSION}`;
    throw new UserError(`The previous index of "${name}" ${cause}. Deploy the earlier pages again instead.`);
  }
  if (!options.force) {
    refuseExposure(name, (live.manifest?.header ?? (await readLabel(kv, name)))?.private ?? false, restored);
  }
  if (!options.dryRun && needsHold(manifestsIn(chain), marks)) await hold(kv, manifestsIn(chain), reporter);

  const listed = await listValues(kv);
  const doubtful = [...restored.valueKeys()].filter((key) => !listed.has(key) || marks.has(key));
  const faults = describeFaults(await verifyValues((key) => kv.get(key), doubtful, reporter));
  if (faults) throw new UserError(`The previous index of "${name}" is no longer whole.\n${faults}`);
  if (options.dryRun) return restored;

  refuseOverdue(startedAt);
  await switchIndex(kv, { name, before: chain, apply: () => writeIndex(kv, name, restored, live.frame) }, reporter);
  return restored;
}
