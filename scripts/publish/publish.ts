import type { ManifestFrame } from '../../src/format/manifest.ts';
import { type CleanUpResult, tryCleanUp } from './clean-up.ts';
import { refuseAccident, refuseOverdue } from './guards.ts';
import { hold } from './hold.ts';
import type { Namespace } from './namespace.ts';
import { isLiveIn, type Plan, writesOf } from './plan.ts';
import type { Reporter } from './reporter.ts';
import { type ManifestChain, OWN_VERSION, readIndex, writeIndex } from './stored-index.ts';
import { RESUMABLE, switchIndex } from './switch-index.ts';
import { upload } from './upload.ts';

/** The newest manifest that the running Worker can read, which it answers from until it can read the new one. */
function fallbackOf(live: ManifestChain | undefined, workerVersion: string): ManifestFrame | undefined {
  const usable = live?.links.filter((link) => link.manifest || link.version !== OWN_VERSION) ?? [];
  return (usable.find((link) => link.version === workerVersion) ?? usable[0])?.frame;
}

/** Carries out a plan: values first, the manifest last, then a clean-up. An empty plan touches nothing. */
export async function publish(
  kv: Namespace,
  plan: Plan,
  reporter: Reporter,
  workerVersion = OWN_VERSION,
): Promise<CleanUpResult> {
  if (writesOf(plan) === 0) return { marked: 0, deleted: 0 };
  const { name, index } = plan;
  reporter.ifStopped(RESUMABLE);
  if (plan.toHold.length > 0) await hold(kv, plan.toHold, reporter);
  await upload(kv, index.store, plan.missing, reporter);

  // Another publish may have finished during the upload. If so, its index is the one being replaced.
  const live = await readIndex(kv, name);
  if (!isLiveIn(live, index.manifest)) {
    if (live && !plan.force) await refuseAccident(kv, name, live, index.manifest);
    refuseOverdue(plan.startedAt);
    const apply = (): Promise<void> => writeIndex(kv, name, index.manifest, fallbackOf(live, workerVersion));
    await switchIndex(kv, { name, before: live, apply }, reporter);
  }
  reporter.ifStopped('The new index is published.');
  return tryCleanUp(kv, { justPublished: index.manifest.valueKeys() });
}
