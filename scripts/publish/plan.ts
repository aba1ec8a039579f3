import type { Manifest } from '../../src/format/manifest.ts';
import type { Store } from '../../src/search/store.ts';
import { UserError } from '../user-error.ts';
import { listValues } from './clean-up.ts';
import { refuseAccident } from './guards.ts';
import { needsHold } from './hold.ts';
import { readMarks } from './marks.ts';
import type { Namespace } from './namespace.ts';
import type { Reporter } from './reporter.ts';
import { keysNeededBy, type ManifestChain, manifestsIn, readIndex } from './stored-index.ts';
import { describeFaults, verifyValues } from './verify-values.ts';

/** Each is an API call, of which Cloudflare allows 1,200 in five minutes. */
const MAX_PROBES = 1000;

export interface BuiltIndex {
  manifest: Manifest;
  store: Store;
}

export interface PlanOptions {
  name: string;
  force?: boolean;
  /** Reads back the values that KV has, and replaces the damaged ones. */
  repair?: boolean;
}

export interface Plan extends PlanOptions {
  index: BuiltIndex;
  startedAt: number;
  live?: ManifestChain;
  isLive: boolean;
  /** The values to upload, and their size. */
  missing: string[];
  bytes: number;
  /** The manifests to hold first, when a clean-up might be deleting their values. */
  toHold: Manifest[];
}

export const isLiveIn = (chain: ManifestChain | undefined, manifest: Manifest): boolean =>
  chain?.links[0]?.manifest?.frame.generation === manifest.frame.generation;

/** Works out what a publish must write, and refuses one that should not happen. It writes nothing. */
export async function planPublish(
  kv: Namespace,
  index: BuiltIndex,
  options: PlanOptions,
  reporter: Reporter,
): Promise<Plan> {
  const startedAt = Date.now();
  const [live, marks] = await Promise.all([readIndex(kv, options.name), readMarks(kv)]);
  if (live && !options.force) await refuseAccident(kv, options.name, live, index.manifest);
  const listed = await listValues(kv);

  // A listing lags behind writes, so the values of a publish that has just finished are looked up one by one.
  const wanted = [...index.manifest.valueKeys()];
  const unmarked = wanted.filter((key) => !marks.has(key));
  const inUse = keysNeededBy(manifestsIn(live));
  const unlisted = unmarked.filter((key) => inUse.has(key) && !listed.has(key)).slice(0, MAX_PROBES);
  const probed = [...unlisted, ...(options.repair ? unmarked.filter((key) => listed.has(key)) : [])];
  const found = await verifyValues((key) => kv.get(key), probed, reporter);
  const present = new Set([...listed, ...probed]);
  for (const key of [...found.missing, ...found.damaged, ...marks.keys()]) present.delete(key);

  const missing = wanted.filter((key) => !present.has(key));
  const local = await verifyValues((key) => index.store.bytes(key), missing);
  const faults = describeFaults(local);
  if (faults) throw new UserError(`The built index is not whole. Build it again.\n${faults}`);

  // Workers go on serving the manifests that this one displaces for a while, so their values count too.
  const isLive = isLiveIn(live, index.manifest);
  const involved = isLive ? [index.manifest] : [index.manifest, ...manifestsIn(live)];
  const toHold = needsHold(involved, marks) ? involved : [];
  return { ...options, index, startedAt, live, isLive, missing, bytes: local.bytes, toHold };
}

/** Without the one write that clean-up may add. */
export const writesOf = (plan: Plan): number =>
  plan.missing.length + Number(!plan.isLive) + Number(plan.toHold.length > 0);
