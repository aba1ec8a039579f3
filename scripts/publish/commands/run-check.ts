import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { VALUE_PREFIX } from '../../../src/format/keys.ts';
import { Manifest } from '../../../src/format/manifest.ts';
import type { Store } from '../../../src/search/store.ts';
import { folderStore, openIndexFolder } from '../../build/index-folder.ts';
import type { IndexFlags } from '../../cli/cloudflare-flags.ts';
import { checkStructure } from '../../indexer/check-structure.ts';
import { withScratchFolder } from '../../scratch-folder.ts';
import { counted, formatBytes } from '../../terminal.ts';
import { UserError } from '../../user-error.ts';
import { Target } from '../cloudflare/target.ts';
import type { BuiltIndex } from '../plan.ts';
import type { Reporter } from '../reporter.ts';
import { OWN_VERSION, requireIndex } from '../stored-index.ts';
import { describeFaults, verifyValues } from '../verify-values.ts';
import { describeManifest } from './summaries.ts';
import { inTerminal } from './terminal.ts';

/** `read` is called once for each value, before `store` is used. Gives a summary of a whole index. */
async function check(
  { manifest, store }: BuiltIndex,
  read: Store['bytes'],
  remedy: string,
  reporter: Reporter,
): Promise<string> {
  const keys = [...manifest.valueKeys()];
  const report = await verifyValues(read, keys, reporter);
  const faults = describeFaults(report);
  if (faults) throw new UserError(`The index is not whole. ${remedy}\n${faults}`);
  await checkStructure(manifest, store);
  return `${describeManifest(manifest)}, ${counted(keys.length, 'value')}, ${formatBytes(report.bytes)}`;
}

export const checkFolder = (folder: string): Promise<void> =>
  inTerminal(async (reporter) => {
    const index = await openIndexFolder(folder);
    console.log(
      `The index in ${folder} is whole: ${await check(index, index.store.bytes, 'Build it again.', reporter)}.`,
    );
  });

export const checkPublished = (flags: IndexFlags): Promise<void> =>
  inTerminal(async (reporter) => {
    const { kv, reader } = await Target.find(flags, reporter);
    const { links, readable } = await requireIndex(kv, flags.name);
    // Opening it again throws the reason why it could not be opened.
    const manifest = await Manifest.open(links[0]?.frame.bytes ?? new Uint8Array());
    const summary = await withScratchFolder(async (folder) => {
      await mkdir(join(folder, VALUE_PREFIX), { recursive: true });
      // A copy on disk keeps it to one KV read for each value, at any size.
      const download = async (key: string): Promise<Uint8Array | null> => {
        const bytes = await kv.get(key);
        if (bytes) await writeFile(join(folder, key), bytes);
        return bytes;
      };
      return check({ manifest, store: folderStore(folder) }, download, 'Publish or deploy it with --repair.', reporter);
    });
    if (reader?.version && reader.version !== OWN_VERSION) {
      throw new UserError(
        `The index is whole, but the Worker reads ${reader.version}, not ${OWN_VERSION}. Run "edge25 deploy".`,
      );
    }
    console.log(`The index "${flags.name}" is whole: ${summary}.`);

    const checked = manifest.valueKeys();
    const older = [...(links[1]?.manifest?.valueKeys() ?? [])].filter((key) => !checked.has(key));
    const faults = describeFaults(await verifyValues((key) => kv.get(key), older, reporter));
    if (faults || !readable) reporter.note(`The previous index is not fit for a rollback.\n${faults}`.trim());
  });
