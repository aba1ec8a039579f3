import type { Manifest } from '../../src/format/manifest.ts';
import { UserError } from '../user-error.ts';
import type { Namespace } from './namespace.ts';
import { type ManifestChain, readLabel } from './stored-index.ts';
import { HOUR, WRITE_LIMIT } from './timing.ts';

export function refuseExposure(name: string, liveIsPrivate: boolean, next: Manifest): void {
  if (liveIsPrivate && !next.header.private) {
    throw new UserError(
      `The live index "${name}" is private and the one to replace it is public, so anyone could search it. ` +
        'Pass --force if that is intended.',
    );
  }
}

/** Refuses what usually comes of a broken site build, the wrong folder or a missing configuration file. */
export async function refuseAccident(kv: Namespace, name: string, live: ManifestChain, next: Manifest): Promise<void> {
  const header = live.links[0]?.manifest?.header;
  const before = header ? { pages: header.documents, private: header.private } : await readLabel(kv, name);
  if (!before) return;
  refuseExposure(name, before.private, next);
  if (next.header.documents * 2 < before.pages) {
    throw new UserError(
      `The live index "${name}" has ${before.pages} pages and the new one only ${next.header.documents}, so more than ` +
        'half would be lost. Pass --force if that is intended, or --name to publish another site beside it.',
    );
  }
}

/** Past the limit, a value that the command counted on may have been marked and deleted. */
export function refuseOverdue(startedAt: number): void {
  if (Date.now() - startedAt > WRITE_LIMIT) {
    throw new UserError(`This has taken over ${WRITE_LIMIT / HOUR} hours, so what it read of KV is out of date.`);
  }
}
