import { UserError } from '../user-error.ts';
import { type Namespace, QuotaError } from './namespace.ts';
import type { Reporter } from './reporter.ts';
import { type ManifestChain, readIndex } from './stored-index.ts';
import { STALENESS, sleep } from './timing.ts';

export const UNTOUCHED = 'The live index is as it was.';
export const RESUMABLE = `${UNTOUCHED} Run the same command again to resume where it stopped.`;
const IN_DOUBT = 'The change may or may not have landed, and no index is broken either way. "edge25 list" shows which.';
const POLL_INTERVAL = 3000;

const stateOf = (chain: ManifestChain | undefined): string =>
  JSON.stringify(chain?.links.map((link) => [link.frame.generation, link.version, Boolean(link.manifest)]) ?? null);

/** Without this wait, the user's next command could read the old manifest, and roll back a step too far. */
async function untilChanged(
  kv: Namespace,
  name: string,
  before: ManifestChain | undefined,
  reporter: Reporter,
): Promise<void> {
  const deadline = Date.now() + STALENESS;
  for (let poll = 0; Date.now() < deadline && stateOf(await readIndex(kv, name)) === stateOf(before); poll++) {
    if (poll === 0) reporter.note('Waiting up to a minute for KV to show the change.');
    await sleep(POLL_INTERVAL);
  }
}

/** Runs the one write or delete that changes what is served under `name`, and waits until KV shows it. */
export async function switchIndex(
  kv: Namespace,
  change: { name: string; before: ManifestChain | undefined; apply(): Promise<void> },
  reporter: Reporter,
): Promise<void> {
  // A call that is cut off may still land. Only one that the quota refuses surely has not.
  reporter.ifStopped(IN_DOUBT);
  await change.apply().catch((error: unknown) => {
    if (error instanceof QuotaError) reporter.ifStopped(RESUMABLE);
    throw error;
  });
  reporter.ifStopped('The change to the index is made.');
  await untilChanged(kv, change.name, change.before, reporter).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    reporter.note(`The change is made, but could not be read back. ${error.message}`);
  });
}
