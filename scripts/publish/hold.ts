import { contentHash, toHex } from '../../src/format/keys.ts';
import type { Manifest } from '../../src/format/manifest.ts';
import { isAtRisk, type Marks } from './marks.ts';
import type { Namespace } from './namespace.ts';
import type { Reporter } from './reporter.ts';
import { keysNeededBy } from './stored-index.ts';
import { GRACE, MINUTE, SETTLE, sleep } from './timing.ts';

/** A hold is an expiring copy of some manifests, which clean-up honours as it does a live index. */
export const HOLD_PREFIX = 'edge25/hold/';

export function needsHold(manifests: Manifest[], marks: Marks): boolean {
  const now = Date.now();
  const needed = keysNeededBy(manifests);
  return [...marks].some(([key, mark]) => needed.has(key) && isAtRisk(mark, now));
}

/** Once this returns, no clean-up deletes a value of these manifests until the hold expires. */
export async function hold(kv: Namespace, manifests: Manifest[], reporter: Reporter): Promise<void> {
  const bytes = Buffer.concat(manifests.map((manifest) => manifest.frame.bytes));
  await kv.put([{ key: HOLD_PREFIX + toHex(await contentHash(bytes)), bytes, ttlSeconds: GRACE / 1000 }]);
  reporter.note(
    `This index uses values that were about to be deleted. Waiting ${SETTLE / MINUTE} minutes, ` +
      'so that no clean-up that is under way elsewhere can remove them.',
  );
  await sleep(SETTLE);
}
