import type { TargetFlags } from '../../cli/cloudflare-flags.ts';
import { UserError } from '../../user-error.ts';
import type { Namespace } from '../namespace.ts';
import type { Reporter } from '../reporter.ts';
import { Api, ApiError } from './api.ts';
import { authHeaders, cloudflareVariable } from './credentials.ts';
import { restNamespace } from './rest-namespace.ts';
import { type DeployedWorker, readWorker } from './worker.ts';

const API_URL = 'https://api.cloudflare.com/client/v4';
const TITLE_TAKEN = 10014;
const PAGE_SIZE = 50;

async function everyPage<Item>(api: Api, path: string): Promise<Item[]> {
  const items: Item[] = [];
  for (let page = 1; ; page++) {
    const { result } = await api.json<Item[]>(`${path}?per_page=${PAGE_SIZE}&page=${page}`);
    items.push(...result);
    if (result.length !== PAGE_SIZE) return items;
  }
}

async function onlyAccount(api: Api): Promise<string> {
  const accounts = await everyPage<{ id: string; name: string }>(api, '/accounts');
  if (accounts.length === 1) return accounts[0].id;
  const choices = accounts.map(({ id, name }) => `\n  ${id}  ${name}`).join('');
  throw new UserError(
    `These credentials list ${accounts.length} accounts. Choose with --account-id or CLOUDFLARE_ACCOUNT_ID.${choices}`,
  );
}

/** Stands in for a namespace until there is something to write, so that a refusal or a dry run creates nothing. */
const NOT_CREATED: Namespace = {
  list: async () => new Map(),
  get: async () => null,
  put: () => Promise.reject(new Error('The namespace has not been created.')),
  delete: async () => {},
};

/** The account, Worker and namespace that a command acts on. */
export class Target {
  readonly accountId: string;
  readonly workerName: string;
  /** Absent when there is none, or when the credentials may not see it. */
  worker?: DeployedWorker;
  /** Set when the credentials are for KV alone, which serves every command but `deploy`. */
  workerDenial?: ApiError;
  namespaceId?: string;
  private readonly api: Api;

  private constructor(api: Api, accountId: string, workerName: string) {
    this.api = api;
    this.accountId = accountId;
    this.workerName = workerName;
  }

  static async find(options: TargetFlags, reporter: Reporter): Promise<Target> {
    const api = new Api(cloudflareVariable('API_BASE_URL') ?? API_URL, authHeaders, reporter);
    const accountId = options.accountId ?? cloudflareVariable('ACCOUNT_ID') ?? (await onlyAccount(api));
    const target = new Target(api, accountId, options.worker);
    try {
      target.worker = await readWorker(api, accountId, options.worker);
    } catch (error) {
      if (!(error instanceof ApiError && error.isDenied)) throw error;
      target.workerDenial = error;
    }
    target.namespaceId = options.namespaceId ?? target.worker?.namespaceId ?? (await target.findByTitle());
    return target;
  }

  get kv(): Namespace {
    return this.namespaceId ? restNamespace(this.api, `${this.namespaces}/${this.namespaceId}`) : NOT_CREATED;
  }

  /** The Worker, if it reads this namespace. */
  get reader(): DeployedWorker | undefined {
    return this.namespaceId && this.worker?.namespaceId === this.namespaceId ? this.worker : undefined;
  }

  async ensureNamespace(): Promise<string> {
    try {
      const call = { method: 'POST', body: { title: this.title } };
      this.namespaceId ??= (await this.api.json<{ id: string }>(this.namespaces, call)).result.id;
    } catch (error) {
      // Another run got there first, or so did this one's own call, whose reply was lost.
      if (error instanceof ApiError && error.code === TITLE_TAKEN) this.namespaceId = await this.findByTitle();
      if (!this.namespaceId) throw error;
    }
    return this.namespaceId;
  }

  /** The title that wrangler gives to the namespace of an `INDEX` binding without an id. */
  private get title(): string {
    return `${this.workerName}-index`;
  }

  private get namespaces(): string {
    return `/accounts/${this.accountId}/storage/kv/namespaces`;
  }

  private async findByTitle(): Promise<string | undefined> {
    const namespaces = await everyPage<{ id: string; title: string }>(this.api, this.namespaces);
    return namespaces.find(({ title }) => title === this.title)?.id;
  }
}
