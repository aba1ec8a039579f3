import { UserError } from '../user-error.ts';
import type { CleanUpResult } from './clean-up.ts';
import type { Namespace } from './namespace.ts';
import type { Plan } from './plan.ts';
import { publish } from './publish.ts';
import type { Reporter } from './reporter.ts';
import { type ManifestChain, OWN_VERSION, readChains } from './stored-index.ts';
import { MINUTE, SETTLE, sleep } from './timing.ts';

export interface WorkerSlot {
  /** The index version that the running Worker reads. Absent when there is no Worker yet. */
  version: string | undefined;
  /** Uploads this edge25's Worker, and gives its URL. */
  replace(): Promise<string>;
}

const has = (chain: ManifestChain, version: string): boolean => chain.links.some((link) => link.version === version);

/** Refuses while the running Worker serves an index that the new one could not. */
async function refuseStranding(kv: Namespace, running: string, except?: string): Promise<void> {
  const stranded = (await readChains(kv))
    .filter((chain) => chain.name !== except && has(chain, running) && !has(chain, OWN_VERSION))
    .map((chain) => chain.name);
  if (stranded.length === 0) return;
  throw new UserError(
    `The Worker was not upgraded, because it could then not read: ${stranded.join(', ')}. Run "edge25 deploy --name NAME" ` +
      'with the pages of each, or "edge25 remove NAME". The deploy that finds none left upgrades the Worker.',
  );
}

/** Publishes and replaces the Worker, in the order in which no visitor meets an index that the Worker cannot read. */
export async function deploy(
  kv: Namespace,
  plan: Plan,
  worker: WorkerSlot,
  reporter: Reporter,
): Promise<{ url: string; cleanUp: CleanUpResult }> {
  const running = worker.version;
  if (running === undefined) {
    // A new Worker goes last, so that its first visitor finds an index.
    const cleanUp = await publish(kv, plan, reporter);
    reporter.ifStopped('The index is published. Run the same command again to add the Worker.');
    return { url: await worker.replace(), cleanUp };
  }

  let cleanUp: CleanUpResult | undefined;
  if (running !== OWN_VERSION) {
    // The new manifest goes in front of the old one, and each Worker answers from the one that it can read.
    if (plan.live) {
      cleanUp = await publish(kv, plan, reporter, running);
      reporter.ifStopped('The new index is stored, but visitors get the old one until the Worker is upgraded.');
    }
    await refuseStranding(kv, running, plan.name);
    reporter.note(`Upgrading the Worker in ${SETTLE / MINUTE} minutes, once every location can see the new indexes.`);
    await sleep(SETTLE);
    await refuseStranding(kv, running);
  }
  const url = await worker.replace();
  return { url, cleanUp: cleanUp ?? (await publish(kv, plan, reporter)) };
}
