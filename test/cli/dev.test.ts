import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCli, startDev } from '../support/cli.ts';
import { readFiles, tempFolder, writeFiles } from '../support/folders.ts';
import { idsIn } from '../worker/fixtures.ts';

const PATIENT = { timeout: 30_000 };

async function dev(...call: Parameters<typeof startDev>) {
  const server = await startDev(...call);
  onTestFinished(() => server.stop());
  return {
    ...server,
    find: (text: string, init?: RequestInit) => idsIn(fetch(`${server.url}/search?q=${text}`, init)),
  };
}

test('follows edits, new folders and a replaced input, and outlives a failed build', async () => {
  const root = tempFolder({ 'docs/a.md': '# A\n\nkettle' });
  const { find, output } = await dev([join(root, 'docs')]);
  expect(await find('kettle')).toBe('a.md');

  writeFiles(root, [['docs/new/deep/b.md', '# B\n\nteapot']]);
  await expect.poll(() => find('teapot'), PATIENT).toBe('new/deep/b.md');
  writeFiles(root, [['docs/new/deep/b.md', '# B\n\nsamovar']]);
  await expect.poll(() => find('samovar'), PATIENT).toBe('new/deep/b.md');

  rmSync(join(root, 'docs'), { recursive: true });
  await expect.poll(() => output.stderr, PATIENT).toContain('Still serving');
  expect(await find('kettle')).toBe('a.md');
  writeFiles(root, [['docs/c.md', '# C\n\nkettle']]);
  await expect.poll(() => find('kettle'), PATIENT).toBe('c.md');
});

test('answers every request while it rebuilds', async () => {
  const root = tempFolder({ 'a.md': '# A\n\nkettle' });
  const { find } = await dev([root]);
  const answers = new Set<string>();
  let editing = true;
  const visitor = async () => {
    while (editing) answers.add(await find('kettle&cache=false'));
  };
  const visitors = Promise.all([visitor(), visitor()]);
  for (const word of ['teapot', 'samovar', 'percolator']) {
    writeFiles(root, [['b.md', `# B\n\n${word}`]]);
    await expect.poll(() => find(word), PATIENT).toBe('b.md');
  }
  editing = false;
  await visitors;
  expect([...answers]).toEqual(['a.md']);
});

test.each(['SIGINT', 'SIGTERM'] as const)(
  '%s stops workerd, and nothing is left in the input or the temporary folder',
  async (signal) => {
    const [cwd, TMPDIR] = [tempFolder({ 'a.md': '# A\n\nkettle' }), tempFolder()];
    const { find, stop } = await dev(['.'], { cwd, env: { TMPDIR } });
    expect(await find('kettle')).toBe('a.md');
    await stop(signal);
    await expect(find('kettle')).rejects.toThrow();
    expect([readdirSync(cwd), readdirSync(TMPDIR)]).toEqual([['a.md'], []]);
  },
);

test('an index that the configuration makes private gets a token, which the link carries', async () => {
  const cwd = tempFolder({ 'docs/a.md': '# A\n\nkettle' });
  const { find, output } = await dev(['docs'], { cwd, env: { EDGE25_TOKEN: '' } });
  writeFiles(cwd, [['edge25.config.json', '{"private": true}']]);
  await expect.poll(() => output.stdout, PATIENT).toContain('#token=');
  expect(await find('kettle')).toBe('unauthorized');
  const token = /#token=(\w+)/.exec(output.stdout)?.[1];
  expect(await find('kettle', { headers: { Authorization: `Bearer ${token}` } })).toBe('a.md');
});

test('a token from the environment is used and never printed', async () => {
  const cwd = tempFolder({ 'docs/a.md': '# A\n\nkettle', 'edge25.config.json': '{"private": true}' });
  const { find, output } = await dev(['docs'], { cwd, env: { EDGE25_TOKEN: 'sesame' } });
  expect(await find('kettle', { headers: { Authorization: 'Bearer sesame' } })).toBe('a.md');
  expect(output.stdout + output.stderr).not.toContain('sesame');
});

test('a taken port and a failed first build are clear errors', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const [empty, TMPDIR] = [tempFolder(), tempFolder()];
  const start = (on: number) => runCli(['dev', empty, '--port', String(on)], { env: { TMPDIR } });
  expect(await start(port)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Port ${port} is already in use`),
  });
  expect(await start(0)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(/^error: /) });
  expect(readFiles(TMPDIR).size).toBe(0);
});
