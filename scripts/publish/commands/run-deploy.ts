import { DEFAULT_INDEX } from '../../../src/format/keys.ts';
import { buildSite } from '../../build/build-site.ts';
import { FolderWriter } from '../../build/folder-writer.ts';
import { openIndexFolder } from '../../build/index-folder.ts';
import { DEFAULT_WORKER } from '../../cli/cloudflare-flags.ts';
import type { DeployFlags } from '../../cli/deploy.ts';
import { withScratchFolder } from '../../scratch-folder.ts';
import { UserError } from '../../user-error.ts';
import { Target } from '../cloudflare/target.ts';
import { type RateLimit, TOKEN_SECRET, uploadWorker } from '../cloudflare/worker.ts';
import { deploy } from '../deploy.ts';
import { planPublish } from '../plan.ts';
import type { Reporter } from '../reporter.ts';
import { UNTOUCHED } from '../switch-index.ts';
import { announce, workerVersion } from './run-publish.ts';
import { cleanUpLines, describePublished } from './summaries.ts';
import { inTerminal } from './terminal.ts';

const LEAST_TOKEN_LENGTH = 16;

function refuseOthersWorker({ worker, workerName, workerDenial }: Target, force?: boolean): void {
  if (workerDenial) throw workerDenial;
  if (worker && !worker.version && workerName !== DEFAULT_WORKER && !force) {
    throw new UserError(
      `The Worker "${workerName}" was not deployed by edge25, and its code would be replaced. Choose another --worker, ` +
        'use "edge25 publish" to update the index alone, or pass --force.',
    );
  }
}

/** The token to set on the Worker, if any. Only the deploy of a private index sets it. */
function tokenFor(isPrivate: boolean, target: Target): string | undefined {
  const token = process.env[TOKEN_SECRET]?.trim();
  if (!isPrivate || (!token && target.worker?.hasToken)) return undefined;
  if (token && /^[!-~]+$/.test(token) && token.length >= LEAST_TOKEN_LENGTH) return token;
  throw new UserError(
    `The index is private, so ${TOKEN_SECRET} must hold the token that visitors will send: at least ` +
      `${LEAST_TOKEN_LENGTH} ASCII characters without spaces, such as the output of "openssl rand -hex 32".`,
  );
}

function rateLimitFor(requests: number | undefined, target: Target): RateLimit | undefined {
  if (requests === undefined) return target.worker?.rateLimit;
  return requests > 0 ? { limit: requests, period: 60 } : undefined;
}

function describeEndpoint(url: string, name: string, isPrivate: boolean): string {
  const isDefault = name === DEFAULT_INDEX;
  return [
    `Search is live at ${url}`,
    `Try ${url}/search?${new URLSearchParams({ q: 'hello', ...(!isDefault && { index: name }) })}`,
    ...(isPrivate
      ? [`Each request needs the header "Authorization: Bearer TOKEN", where TOKEN is your ${TOKEN_SECRET}.`]
      : []),
    `\nPaste this into your pages${isPrivate ? ', which must be private too' : ''}:\n`,
    `<script type="module" src="${url}/ui.js"></script>`,
    `<edge25-search${isDefault ? '' : ` index="${name}"`}${isPrivate ? ' token="TOKEN"' : ''}></edge25-search>`,
  ].join('\n');
}

async function deployFolder(folder: string, target: Target, flags: DeployFlags, reporter: Reporter): Promise<void> {
  const index = await openIndexFolder(folder);
  const isPrivate = index.manifest.header.private;
  const token = tokenFor(isPrivate, target);
  const plan = await planPublish(target.kv, index, flags, reporter);
  if (!announce(plan, flags, reporter)) return;

  const { accountId, workerName: name } = target;
  const namespaceId = await target.ensureNamespace();
  const rateLimit = rateLimitFor(flags.rateLimit, target);
  const worker = {
    version: target.reader && workerVersion(target, plan),
    replace: () => uploadWorker({ accountId, name, namespaceId, rateLimit, token }),
  };
  const { url, cleanUp } = await deploy(target.kv, plan, worker, reporter);
  console.log(
    [describePublished(plan, flags), ...cleanUpLines(cleanUp), describeEndpoint(url, flags.name, isPrivate)].join('\n'),
  );
}

export const runDeploy = (inputs: string[], flags: DeployFlags): Promise<void> =>
  inTerminal((reporter) =>
    // The index goes through a folder because a large one does not fit in memory.
    withScratchFolder(async (folder) => {
      // A missing login should not come to light only after a long build.
      const target = await Target.find(flags, reporter);
      refuseOthersWorker(target, flags.force);
      reporter.ifStopped(UNTOUCHED);
      await FolderWriter.write(folder, (sink) => buildSite(inputs, flags, sink));
      await deployFolder(folder, target, flags, reporter);
    }),
  );
