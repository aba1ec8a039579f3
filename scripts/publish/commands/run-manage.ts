import type { IndexFlags, TargetFlags } from '../../cli/cloudflare-flags.ts';
import { UserError } from '../../user-error.ts';
import { cleanUp } from '../clean-up.ts';
import { Target } from '../cloudflare/target.ts';
import { removeIndex } from '../remove.ts';
import { type RollbackOptions, rollback } from '../rollback.ts';
import { OWN_VERSION, readChains, type StoredManifest } from '../stored-index.ts';
import { cleanUpLines, DRY_RUN, describeCleanUp, describeManifest } from './summaries.ts';
import { inTerminal } from './terminal.ts';

export const runRollback = (flags: IndexFlags & RollbackOptions): Promise<void> =>
  inTerminal(async (reporter) => {
    const restored = await rollback((await Target.find(flags, reporter)).kv, flags, reporter);
    const lead = flags.dryRun ? `${DRY_RUN}\nThe index "${flags.name}" would go` : `The index "${flags.name}" is`;
    console.log(`${lead} back to ${describeManifest(restored)}.`);
  });

function describeLink(link: StoredManifest | undefined): string {
  if (link?.manifest) return describeManifest(link.manifest);
  return link && link.version !== OWN_VERSION ? link.version : 'damaged';
}

export const runList = (flags: TargetFlags): Promise<void> =>
  inTerminal(async (reporter) => {
    const { kv, namespaceId, workerName } = await Target.find(flags, reporter);
    const chains = await readChains(kv);
    if (!namespaceId)
      reporter.note(`No index is published: the Worker "${workerName}" has no namespace, or does not exist.`);
    else if (chains.length === 0) reporter.note(`No index is published in the namespace ${namespaceId}.`);
    const width = Math.max(...chains.map(({ name }) => name.length));
    for (const { name, label, links } of chains) {
      const previous = links[1] ? `(previous: ${describeLink(links[1])})` : undefined;
      console.log(
        [name.padEnd(width), label?.publishedAt, describeLink(links[0]), previous].filter(Boolean).join('  '),
      );
    }
  });

export const runRemove = (name: string, flags: TargetFlags): Promise<void> =>
  inTerminal(async (reporter) => {
    const result = await removeIndex((await Target.find(flags, reporter)).kv, name, reporter);
    console.log([`The index "${name}" is removed.`, ...cleanUpLines(result)].join('\n'));
  });

export const runClean = (flags: TargetFlags & { dryRun?: boolean }): Promise<void> =>
  inTerminal(async (reporter) => {
    const result = await cleanUp((await Target.find(flags, reporter)).kv, flags);
    if (result.obstacle) throw new UserError(describeCleanUp(result));
    console.log(`${flags.dryRun ? `${DRY_RUN}\n` : ''}${describeCleanUp(result)}`);
  });
