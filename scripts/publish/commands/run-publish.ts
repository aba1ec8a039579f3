import { openIndexFolder } from '../../build/index-folder.ts';
import type { PublishFlags } from '../../cli/cloudflare-flags.ts';
import { UserError } from '../../user-error.ts';
import { Target } from '../cloudflare/target.ts';
import { TOKEN_SECRET } from '../cloudflare/worker.ts';
import { type Plan, planPublish } from '../plan.ts';
import { publish } from '../publish.ts';
import type { Reporter } from '../reporter.ts';
import { OWN_VERSION } from '../stored-index.ts';
import { UNTOUCHED } from '../switch-index.ts';
import { cleanUpLines, DRY_RUN, describePlan, describePublished } from './summaries.ts';
import { inTerminal } from './terminal.ts';

/** Where the Worker does not say what it reads, it is taken to read the live index. */
export const workerVersion = (target: Target, plan: Plan): string =>
  target.reader?.version ?? plan.live?.links[0]?.version ?? OWN_VERSION;

/** Shows the plan, and tells whether to carry it out. */
export function announce(plan: Plan, flags: PublishFlags, reporter: Reporter): boolean {
  if (flags.dryRun) console.log(`${DRY_RUN}\n${describePlan(plan)}`);
  else reporter.note(describePlan(plan));
  return !flags.dryRun;
}

export const runPublish = (folder: string, flags: PublishFlags): Promise<void> =>
  inTerminal(async (reporter) => {
    const index = await openIndexFolder(folder);
    const target = await Target.find(flags, reporter);
    reporter.ifStopped(UNTOUCHED);
    const plan = await planPublish(target.kv, index, flags, reporter);
    const version = workerVersion(target, plan);
    if (version !== OWN_VERSION && !flags.force) {
      throw new UserError(
        `The Worker reads ${version}, and this index has ${OWN_VERSION}. Run "edge25 deploy", which upgrades both. ` +
          'If you deploy the Worker yourself, publish with --force first.',
      );
    }
    if (!announce(plan, flags, reporter)) return;

    await target.ensureNamespace();
    const cleanUp = await publish(target.kv, plan, reporter, version);
    console.log([describePublished(plan, flags), ...cleanUpLines(cleanUp)].join('\n'));
    if (!target.worker && !target.workerDenial && !flags.namespaceId) {
      reporter.note(`There is no Worker named "${target.workerName}" to serve it yet. "edge25 deploy" adds one.`);
    } else if (index.manifest.header.private && target.reader?.hasToken === false) {
      reporter.note(`It is private, and is refused to all until "edge25 deploy" is run with ${TOKEN_SECRET} set.`);
    }
  });
