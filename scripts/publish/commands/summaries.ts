import type { Manifest } from '../../../src/format/manifest.ts';
import { type IndexFlags, sameIndex } from '../../cli/cloudflare-flags.ts';
import { counted } from '../../terminal.ts';
import type { CleanUpResult } from '../clean-up.ts';
import { FREE_STORED_BYTES, FREE_WRITES_A_DAY } from '../namespace.ts';
import { type Plan, writesOf } from '../plan.ts';
import { GRACE, HOUR } from '../timing.ts';

export const DRY_RUN = 'Dry run: nothing is changed.';

const share = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}%`;

export const describeManifest = ({ header, frame }: Manifest): string =>
  `${counted(header.documents, 'page')}, ${header.private ? 'private, ' : ''}generation ${frame.generation.slice(0, 8)}`;

export function describePlan(plan: Plan): string {
  const writes = writesOf(plan);
  const { manifest } = plan.index;
  if (writes === 0) return `0 writes: the index "${plan.name}" is up to date (${describeManifest(manifest)}).`;
  const bytes = plan.bytes + (plan.isLive ? 0 : manifest.frame.bytes.length);
  const lines = [
    `${counted(writes, 'write')}, ${counted(bytes, 'byte')}: ${plan.missing.length} of the index's ${counted(manifest.valueKeys().size, 'value')}` +
      `${plan.isLive ? '' : ' and its manifest'}. Clean-up may add one write.`,
    `That is ${share(writes, FREE_WRITES_A_DAY)} of the free plan's daily writes and ${share(bytes, FREE_STORED_BYTES)} of its storage.`,
  ];
  if (bytes > FREE_STORED_BYTES) lines.push('An index of this size needs the paid plan.');
  else if (writes > FREE_WRITES_A_DAY)
    lines.push('On the free plan it will stop at the quota, and resume when run on a later day.');
  return lines.join('\n');
}

export function describePublished(plan: Plan, flags: IndexFlags): string {
  const replaced = plan.isLive ? undefined : plan.live?.links[0]?.manifest;
  const now = `The index "${plan.name}" is published: ${describeManifest(plan.index.manifest)}.`;
  if (!replaced) return now;
  return `${now}\nIt replaces ${describeManifest(replaced)}, which "edge25 rollback${sameIndex(flags)}" restores.`;
}

export function describeCleanUp({ marked, deleted, obstacle }: CleanUpResult): string {
  const done = `Clean-up: ${counted(deleted, 'old value')} deleted, ${marked} marked for a run at least ${GRACE / HOUR} hours from now.`;
  return obstacle ? `${done} It stopped early: ${obstacle}` : done;
}

/** Nothing, when there was nothing to do. */
export const cleanUpLines = (result: CleanUpResult): string[] =>
  result.marked > 0 || result.deleted > 0 || result.obstacle ? [describeCleanUp(result)] : [];
