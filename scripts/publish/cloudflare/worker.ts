import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { COMPATIBILITY_DATE } from '../../../src/worker/version.ts';
import { distFile } from '../../installed.ts';
import { UserError } from '../../user-error.ts';
import { OWN_VERSION } from '../stored-index.ts';
import { type Api, ApiError } from './api.ts';
import { runWrangler } from './wrangler.ts';

export const TOKEN_SECRET = 'EDGE25_TOKEN';
/** A variable on the Worker, by which a later deploy learns what it replaces without needing to reach it. */
const VERSION_VARIABLE = 'EDGE25_INDEX_VERSION';
const KV_BINDING = 'INDEX';
const RATE_LIMIT_BINDING = 'RATE_LIMITER';

export interface RateLimit {
  limit: number;
  period: number;
}

export interface DeployedWorker {
  /** The index version that it reads. Absent when something other than `edge25 deploy` uploaded it. */
  version?: string;
  namespaceId?: string;
  rateLimit?: RateLimit;
  hasToken: boolean;
}

interface Binding {
  name: string;
  text?: string;
  namespace_id?: string;
  simple?: RateLimit;
}

export async function readWorker(api: Api, accountId: string, name: string): Promise<DeployedWorker | undefined> {
  try {
    const { result } = await api.json<{ bindings?: Binding[] }>(
      `/accounts/${accountId}/workers/scripts/${name}/settings`,
    );
    const bindings = new Map(result?.bindings?.map((binding) => [binding.name, binding]));
    return {
      version: bindings.get(VERSION_VARIABLE)?.text,
      namespaceId: bindings.get(KV_BINDING)?.namespace_id,
      rateLimit: bindings.get(RATE_LIMIT_BINDING)?.simple,
      hasToken: bindings.has(TOKEN_SECRET),
    };
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return undefined;
    throw error;
  }
}

export interface WorkerUpload {
  accountId: string;
  name: string;
  namespaceId: string;
  rateLimit?: RateLimit;
  /** Without it, the Worker keeps the token that it has. */
  token?: string;
}

/** Limiters with one id share their counts across an account, so each Worker gets an id of its own. */
const limiterId = (workerName: string): string =>
  String(1 + createHash('sha256').update(workerName).digest().readUIntBE(0, 3));

/** Has wrangler upload the Worker as it was bundled with this package, and gives its URL. */
export async function uploadWorker({ accountId, name, namespaceId, rateLimit, token }: WorkerUpload): Promise<string> {
  const simple = rateLimit && { limit: rateLimit.limit, period: rateLimit.period };
  const config = {
    name,
    account_id: accountId,
    no_bundle: true,
    compatibility_date: COMPATIBILITY_DATE,
    workers_dev: true,
    // A preview URL would keep an earlier version reachable, with its earlier token.
    preview_urls: false,
    keep_vars: true,
    vars: { [VERSION_VARIABLE]: OWN_VERSION },
    kv_namespaces: [{ binding: KV_BINDING, id: namespaceId }],
    ratelimits: simple ? [{ name: RATE_LIMIT_BINDING, namespace_id: limiterId(name), simple }] : [],
  };
  const secrets = token ? { [TOKEN_SECRET]: token } : undefined;
  const script = await readFile(distFile('worker.js'), 'utf8');
  const { records } = await runWrangler({ args: ['deploy'], config, script, secrets });
  // wrangler also exits with 0 when it is killed, or when the user declines one of its questions.
  const url = records
    .findLast((record) => record.type === 'deploy')
    ?.targets?.find((target) => target.startsWith('https://'));
  if (!url) throw new UserError('wrangler ended without deploying the Worker.');
  return url;
}
