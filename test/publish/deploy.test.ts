import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { fromUtf8 } from '../../src/format/bytes.ts';
import { runCli } from '../support/cli.ts';
import { readFiles, tempFolder, writeFiles } from '../support/folders.ts';
import { startMiniflare } from '../support/workerd.ts';
import { MockCloudflare } from './support/mock-cloudflare.ts';
import { refusal } from './support/mock-kv-routes.ts';

// Each test starts wrangler several times.
vi.setConfig({ testTimeout: 180_000 });

const URL = 'https://edge25.example.workers.dev';
const TOKEN = 'a-token-for-visitors';
const page = (title: string) =>
  `<!doctype html><title>${title}</title><main><h1>${title}</h1><p>All about it.</p></main>`;

let cloudflare: MockCloudflare;
let env: Record<string, string>;
let cwd: string;

beforeEach(async () => {
  cloudflare = await MockCloudflare.start();
  env = cloudflare.env(tempFolder());
  cwd = tempFolder({
    'dist/index.html': page('Home'),
    'dist/kettles.html': page('Kettles'),
    'private.json': '{ "private": true }',
    // The site's own, which deploy must leave out of it.
    'wrangler.toml': 'name = "my-site"\nmain = "absent.js"\n',
  });
});
afterEach(() => cloudflare.stop());

const deploy = (args: string[] = [], more = {}) =>
  runCli(['deploy', 'dist', ...args], { cwd, env: { ...env, ...more } });
const binding = (name: string) => cloudflare.workers.get('edge25')?.bindings.find((each) => each.name === name);

/** Runs the script that wrangler uploaded, in workerd, over the namespace and the secret that it was bound to. */
async function visit(...requests: [path: string, token?: string][]) {
  const values = [...(cloudflare.kv.namespaces.get(binding('INDEX')?.namespace_id)?.values ?? [])];
  const { script, compatibilityDate } = cloudflare.workers.get('edge25') ?? expect.fail('No Worker was uploaded.');
  const bindings = { EDGE25_TOKEN: binding('EDGE25_TOKEN')?.text ?? '' };
  const worker = await startMiniflare(
    values.map(([key, { bytes }]) => [key, bytes]),
    { script, compatibilityDate, bindings },
  );
  const send = async ([path, token]: [string, string?]) => {
    const response = await fetch(worker.url + path, { headers: token ? { authorization: `Bearer ${token}` } : {} });
    return `${response.status} ${await response.text()}`;
  };
  return Promise.all(requests.map(send)).finally(worker.stop);
}

test('in CI, a folder becomes a Worker that answers, and later deploys keep its settings', async () => {
  const before = readFiles(cwd);
  const first = await deploy(['--rate-limit', '120'], { CI: 'true', WRANGLER_CI_OVERRIDE_NAME: 'my-site' });
  expect(first.code, first.stderr).toBe(0);
  expect(first.stdout).toContain(`<script type="module" src="${URL}/ui.js"></script>\n<edge25-search></edge25-search>`);
  expect([...cloudflare.workers.keys()]).toEqual(['edge25']);
  expect(cloudflare.workers.get('edge25')?.parts).toEqual(['metadata', 'worker.js']);
  expect(readFiles(cwd)).toEqual(before);

  cloudflare.kv.written = [];
  const named = await deploy(['--name', 'v2']);
  expect(named.stdout, named.stderr).toContain('<edge25-search index="v2"></edge25-search>');
  expect(cloudflare.kv.written).toEqual(['edge25/index/v2']);
  expect(binding('RATE_LIMITER')?.simple).toEqual({ limit: 120, period: 60 });
  const [search, namedSearch, script] = await visit(['/search?q=kettle'], ['/search?q=kettle&index=v2'], ['/ui.js']);
  for (const reply of [search, namedSearch]) expect(reply).toMatch(/^200 .*"url":"\/kettles.html"/);
  expect(script).toMatch(/^200 .*edge25-search/s);

  await deploy(['--rate-limit', '0']);
  expect(binding('RATE_LIMITER')).toBeUndefined();
  expect(cloudflare.unknown).toEqual([]);
});

test('after "wrangler login", a private site is deployed with its token, and no secret is left behind', async () => {
  const login = `oauth_token = "${cloudflare.token}"\nrefresh_token = "unused"\nexpiration_time = "2999-01-01T00:00:00.000Z"\n`;
  writeFiles(env.HOME, [['.wrangler/config/default.toml', login]]);
  env = { ...env, CLOUDFLARE_API_TOKEN: '', CLOUDFLARE_ACCOUNT_ID: '' };
  const flags = ['--config', 'private.json'];
  expect((await deploy(flags)).stderr).toContain('EDGE25_TOKEN must hold');
  expect(cloudflare.kv.namespaces.size).toBe(0);

  const { code, stdout, stderr } = await deploy(flags, { EDGE25_TOKEN: TOKEN });
  expect(code, stderr).toBe(0);
  expect(stdout).toContain('<edge25-search token="TOKEN">');
  expect(binding('EDGE25_TOKEN')?.type).toBe('secret_text');
  const logs = [...readFiles(env.HOME)].filter(([path]) => path.endsWith('.log')).map(([, bytes]) => fromUtf8(bytes));
  expect([stdout, stderr, ...logs].join()).not.toMatch(new RegExp(`${TOKEN}|${cloudflare.token}`));

  expect((await deploy(flags)).code).toBe(0);
  const [refused, allowed] = await visit(['/search?q=kettle'], ['/search?q=kettle', TOKEN]);
  expect(refused).toMatch(/^401 /);
  expect(allowed).toMatch(/^200 .*kettles.html/);
});

test("a dry run, a bad input and another's Worker change nothing", async () => {
  cloudflare.workers.set('my-site', { script: 'theirs', bindings: [] });
  expect((await deploy(['--dry-run'])).stdout).toContain('daily writes');
  expect((await deploy(['absent'])).code).toBe(1);
  expect((await deploy(['--worker', 'my-site'])).stderr).toContain('was not deployed by edge25');
  expect(cloudflare.calls.filter((call) => !call.startsWith('GET'))).toEqual([]);
});

test('when wrangler fails, deploy fails and says how far it got', async () => {
  cloudflare.intercept = (call) =>
    /^PUT .*\/scripts\//.test(call) ? refusal(400, 10021, 'No Workers today') : undefined;
  const { code, stdout, stderr } = await deploy();
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/No Workers today.*The index is published/s);
});
