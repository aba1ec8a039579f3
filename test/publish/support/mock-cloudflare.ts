import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { Hono } from 'hono';
import { KvAccount, kvRoutes, ok, refusal } from './mock-kv-routes.ts';
import { type MockWorker, workerRoutes } from './mock-worker-routes.ts';

export const ACCOUNT_ID = 'a'.repeat(32);
export const API_TOKEN = 'mock-api-token';
const RATE_WINDOW = 5 * 60_000;

/** Cloudflare's REST API on loopback, for edge25's client and for wrangler. */
export class MockCloudflare {
  kv = new KvAccount();
  workers = new Map<string, MockWorker>();
  accounts = [{ id: ACCOUNT_ID, name: 'Example' }];
  token = API_TOKEN;
  /** Such as `PUT /accounts/…/bulk`, in order. */
  calls: string[] = [];
  /** Calls that have no route here. */
  unknown: string[] = [];
  /** May answer in the API's place. `Response.error()` drops the connection. */
  intercept: (call: string) => Response | undefined | Promise<Response | undefined> = () => undefined;
  url = '';
  private callTimes: number[] = [];
  private lockedUntil = 0;
  private readonly app = new Hono().basePath('/client/v4');
  private readonly server = createServer(async (incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const body = await buffer(incoming).catch(() => undefined);
    if (!body) return;
    const init = { method, headers: headers as Record<string, string>, body: body.length > 0 ? body : undefined };
    const response = await this.answer(new Request(new URL(url as string, this.url), init));
    if (response.type === 'error') outgoing.destroy();
    else
      outgoing
        .writeHead(response.status, Object.fromEntries(response.headers))
        .end(Buffer.from(await response.arrayBuffer()));
  });

  static async start() {
    const mock = new MockCloudflare();
    mock.app.get('/accounts', () => ok(mock.accounts));
    mock.app.route(`/accounts/${ACCOUNT_ID}/storage/kv/namespaces`, kvRoutes(mock.kv));
    mock.app.route(`/accounts/${ACCOUNT_ID}/workers`, workerRoutes(mock.workers));
    mock.app.notFound(({ req }) => {
      mock.unknown.push(`${req.method} ${req.path}`);
      return refusal(400, 7003, `Could not route to ${req.path}`);
    });
    await once(mock.server.listen(0, '127.0.0.1'), 'listening');
    mock.url = `http://127.0.0.1:${(mock.server.address() as AddressInfo).port}/client/v4`;
    return mock;
  }

  /** Points a command at this mock, and at no credentials of whoever runs the tests. `home` is an empty folder. */
  env(home: string): Record<string, string> {
    const inherited = Object.keys(process.env).filter((name) =>
      /^(CF_|CLOUDFLARE_(API|EMAIL|AUTH)|EDGE25_)|_proxy$/i.test(name),
    );
    return {
      ...Object.fromEntries(inherited.map((name) => [name, ''])),
      HOME: home,
      USERPROFILE: home,
      XDG_CONFIG_HOME: home,
      CLOUDFLARE_API_BASE_URL: this.url,
      CLOUDFLARE_API_TOKEN: API_TOKEN,
      CLOUDFLARE_ACCOUNT_ID: ACCOUNT_ID,
      WRANGLER_TOKEN_URL: `${this.url}/oauth2/token`,
    };
  }

  /** The first namespace's contents. */
  get values() {
    return [...this.kv.namespaces.values()][0].values;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async answer(request: Request) {
    const call = `${request.method} ${decodeURIComponent(new URL(request.url).pathname.replace('/client/v4', ''))}`;
    this.calls.push(call);
    const intercepted = await this.intercept(call);
    if (intercepted) return intercepted;
    const { headers } = request;
    if (headers.get('authorization') !== `Bearer ${this.token}` && headers.get('x-auth-key') !== this.token) {
      return refusal(401, 10000, 'Authentication error');
    }
    const now = Date.now();
    this.callTimes = [...this.callTimes.filter((at) => now - at < RATE_WINDOW), now];
    if (this.callTimes.length > 1200 && now >= this.lockedUntil) this.lockedUntil = now + RATE_WINDOW;
    if (now >= this.lockedUntil) return this.app.fetch(request);
    const retryAfter = String(Math.ceil((this.lockedUntil - now) / 1000));
    return refusal(429, 971, 'Please wait and consider throttling your request speed', { 'retry-after': retryAfter });
  }
}
