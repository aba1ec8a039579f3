import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { dependencies } from '../../package.json';
import { MockCloudflare } from '../publish/support/mock-cloudflare.ts';
import { tempFolder } from '../support/folders.ts';
import { npmInstall, run } from '../support/run.ts';

const checkout = resolve('.');

const USER_FILES = {
  'package.json': '{ "private": true, "type": "module" }',
  'site/index.html': '<title>Home</title><main><h1>Home</h1><p>Welcome.</p></main>',
  'site/tea.html': '<title>Tea</title><main><h1>Tea</h1><h2 id="water">Water</h2><p>Boil the kettle.</p></main>',
  'notes/coffee.md': '# Coffee\n\nGrind the beans.\n',
  'wrangler.toml': 'name = "mine"\nmain = "worker.ts"\ncompatibility_date = "2026-04-01"\n',
  'worker.ts': `
    import { type Bindings, createApp } from 'edge25/worker';
    import { Hono } from 'hono';
    export default new Hono<{ Bindings: Bindings }>().route('/api', createApp());`,
  'use.ts': `
    import { build } from 'edge25';
    import { createClient, type Hit } from 'edge25/client';
    import app from './worker.js';

    const { values } = await build([{ id: 'k', title: 'Kettle', price: 20 }], { config: { catalog: { stored: 'price' } } });
    const text = (key: string) => new TextDecoder().decode(values.get(key));
    const get = async (key: string | string[]) =>
      typeof key === 'string' ? values.get(key)?.slice().buffer : new Map(key.map((one) => [one, text(one)]));
    const fetch = (url: string) => app.request(url, {}, { INDEX: { get } });
    const client = createClient({ endpoint: '/api', fetch });
    const hit: Hit = (await client.search('kettle', { limit: 1 })).hits[0];
    console.log(hit.title, hit.meta.price, (await fetch('/api/ui.js')).status);

    // Types that had decayed to any would accept these.
    // @ts-expect-error
    () => hit.title.toFixed();
    // @ts-expect-error
    () => client.search('kettle', { limit: '1' });
    // @ts-expect-error
    () => build([], { config: { privat: true } });`,
};

async function packed() {
  const folder = tempFolder();
  await run(checkout, 'npm', 'pack', '--pack-destination', folder);
  return join(folder, readdirSync(folder)[0]);
}

describe.each([
  ['npm pack', packed],
  // This installs the last commit, not the working tree.
  ['a git URL', async () => `git+${pathToFileURL(checkout)}`],
])('installed from %s', (_, source) => {
  const folder = tempFolder(USER_FILES);
  const bin = join(folder, 'node_modules/.bin/edge25');
  beforeAll(async () => void (await npmInstall(folder, await source())));

  it('builds and queries', async () => {
    await run(folder, bin, 'build', 'notes', '--out', 'index');
    const { hits } = JSON.parse(await run(folder, bin, 'query', 'index', '--json', '--', 'beans'));
    expect(hits).toMatchObject([{ title: 'Coffee' }]);
  });

  it('serves search, the box, the playground and the pages', async () => {
    const dev = spawn(bin, ['dev', 'site', '--port', '0'], { cwd: folder, stdio: ['ignore', 'pipe', 'inherit'] });
    onTestFinished(() => void dev.kill());
    const [printed] = await Promise.race([once(dev.stdout, 'data'), once(dev, 'exit')]);
    const url = /http:\S+/.exec(`${printed}`)?.[0];
    const get = async (path: string) => (await fetch(new URL(path, url))).text();
    expect(JSON.parse(await get('/search?q=kettle')).hits[0].sections[0].url).toBe('/tea.html#water');
    expect(await get('/ui.js')).toContain('edge25-search');
    expect(await get('/')).toContain('playground');
    expect(await get('/tea.html')).toContain('Boil the kettle');
  });

  it('deploys with the wrangler that came with it', async () => {
    const cloudflare = await MockCloudflare.start();
    onTestFinished(() => cloudflare.stop());
    const variables = Object.entries(cloudflare.env(tempFolder())).map((pair) => pair.join('='));
    // The second deploy replaces a Worker, for which wrangler makes other calls.
    for (const input of ['notes', 'site']) {
      expect(await run(folder, 'env', ...variables, bin, 'deploy', input)).toContain('Search is live at');
    }
    expect(cloudflare.workers.get('edge25')?.script).toContain('edge25-search');
  });

  it('has exports that type-check and run', async () => {
    const tsc = (...flags: string[]) =>
      run(folder, join(checkout, 'node_modules/.bin/tsc'), 'use.ts', '--strict', '--target', 'esnext', ...flags);
    await tsc('--module', 'preserve', '--noEmit');
    await tsc('--module', 'nodenext', '--outDir', 'out');
    expect(await run(folder, process.execPath, 'out/use.js')).toBe('Kettle 20 200\n');
  });

  it("bundles into a user's own Worker, without the playground", async () => {
    await run(folder, join(folder, 'node_modules/.bin/wrangler'), 'deploy', '--dry-run', '--outdir', 'bundle');
    const bundle = readFileSync(join(folder, 'bundle/worker.js'), 'utf8');
    expect(bundle).toContain('edge25-search');
    expect(bundle).not.toMatch(/playground/i);
  });

  // On Node 20, npm holds back the versions that need a newer Node.
  it.runIf(Number.parseInt(process.versions.node, 10) >= 24)('has the newest dependencies in its ranges', async () => {
    for (const name of ['hono', 'wrangler'] as const) {
      const allowed = JSON.parse(
        await run(folder, 'npm', 'view', `${name}@${dependencies[name]}`, 'version', '--json'),
      );
      const { version } = JSON.parse(readFileSync(join(folder, 'node_modules', name, 'package.json'), 'utf8'));
      const byVersion = new Intl.Collator('en', { numeric: true }).compare;
      expect(version).toBe([allowed].flat().sort(byVersion).at(-1));
    }
  });
});
