import pMap from 'p-map';
import { contentHash, valueKey } from '../../src/format/keys.ts';
import type { Store } from '../../src/search/store.ts';
import { PARALLEL_READS } from './namespace.ts';
import type { Reporter } from './reporter.ts';

export interface ValueReport {
  missing: string[];
  damaged: string[];
  /** The size of the sound values, all told. */
  bytes: number;
}

export const matchesKey = async (bytes: Uint8Array, key: string): Promise<boolean> =>
  valueKey(await contentHash(bytes)) === key;

/** Reads each value and compares it with the hash in its key. Only a few are in memory at once. */
export async function verifyValues(read: Store['bytes'], keys: string[], reporter?: Reporter): Promise<ValueReport> {
  const report: ValueReport = { missing: [], damaged: [], bytes: 0 };
  let done = 0;
  const verify = async (key: string): Promise<void> => {
    const bytes = await read(key);
    if (!bytes) report.missing.push(key);
    else if (await matchesKey(bytes, key)) report.bytes += bytes.length;
    else report.damaged.push(key);
    reporter?.progress('Verifying', ++done, keys.length);
  };
  await pMap(keys, verify, { concurrency: PARALLEL_READS });
  return report;
}

const SHOWN_FAULTS = 10;

/** A line for each of the first faults, or nothing when there are none. */
export function describeFaults({ missing, damaged }: ValueReport): string {
  const lines = [...missing.map((key) => `  ${key} is missing`), ...damaged.map((key) => `  ${key} is damaged`)].sort();
  const more = lines.length > SHOWN_FAULTS ? [`  and ${lines.length - SHOWN_FAULTS} more`] : [];
  return [...lines.slice(0, SHOWN_FAULTS), ...more].join('\n');
}
