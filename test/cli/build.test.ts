import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FolderWriter } from '../../scripts/build/folder-writer.ts';
import { openIndexFolder } from '../../scripts/build/index-folder.ts';
import { runCli } from '../support/cli.ts';
import { readFiles, tempFolder, writeFiles } from '../support/folders.ts';
import { edition, MANIFEST } from '../worker/fixtures.ts';

const html = (title: string, text: string, head = '') =>
  `<!doctype html><title>${title}</title>${head}<main><h1>${title}</h1><p>${text}</p></main>`;
const SITE = {
  'index.html': html('Home', 'Welcome to the kitchen.'),
  'kettle.html': html('Kettles', 'A kettle boils water &amp; whistles when 1 &lt; 2.'),
  'draft.html': html('Draft', 'Not yet.', '<meta name="robots" content="noindex">'),
};

async function build(input: string, out = tempFolder(), ...flags: string[]) {
  return { out, ...(await runCli(['build', input, '--out', out, ...flags])) };
}

test('writes the index and nothing else, the same from any place, and sums up', async () => {
  const [one, two] = await Promise.all([
    build(tempFolder(SITE)),
    build(tempFolder(SITE), join(tempFolder(), 'a/b'), '--list-skipped'),
  ]);
  const { manifest } = await openIndexFolder(one.out);
  const files = readFiles(one.out);
  expect(new Set(files.keys())).toEqual(new Set([MANIFEST, ...manifest.valueKeys()]));
  expect(readFiles(two.out)).toEqual(files);
  expect(one.stdout).toMatch(
    new RegExp(`Left out 1.*noindex.*Indexed 2 pages in [\\d.]+ s: \\d+ terms, ${files.size} keys, \\d`, 's'),
  );
  expect([one.stdout.includes('draft.html'), two.stdout.includes('draft.html')]).toEqual([false, true]);
});

test("removes the values of earlier builds, killed ones too, and nobody else's files", async () => {
  const foreign = { 'notes.txt': 'mine', 'edge25/value/notes.txt': 'mine', [`edge25/value/${'0'.repeat(24)}`]: 'mine' };
  const { out } = await build(tempFolder({ 'index.html': html('Old', 'Long gone.') }), tempFolder(foreign));
  writeFiles(
    out,
    [...(await edition('killed'))].filter(([key]) => key !== MANIFEST),
  );
  await build(tempFolder(SITE), out);
  expect(readFiles(out)).toEqual(readFiles((await build(tempFolder(SITE), tempFolder(foreign))).out));
  expect([...readFiles(out).keys()]).toEqual(expect.arrayContaining(Object.keys(foreign)));
});

test('mends a damaged value', async () => {
  const site = tempFolder(SITE);
  const { out } = await build(site);
  const whole = readFiles(out);
  writeFiles(out, [[[...whole.keys()][1], 'damaged']]);
  expect(readFiles((await build(site, out)).out)).toEqual(whole);
});

test('a failed build leaves the earlier output as it was, or none', async () => {
  const { out } = await build(tempFolder(SITE));
  const before = readFiles(out);
  const broken = join(tempFolder({ 'items.jsonl': '{"id":1}\n{"id":' }), 'items.jsonl');
  expect(await build(broken, out)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^error: .*items\.jsonl.*2.*\n$/),
  });
  const values = await edition('half');
  const halfway = FolderWriter.write(out, async (sink) => {
    for (const [key, bytes] of values) if (key !== MANIFEST) sink(key, bytes);
    throw new Error('halfway');
  });
  await expect(halfway).rejects.toThrow('halfway');
  expect(readFiles(out)).toEqual(before);
  rmSync(out, { recursive: true });
  await build(broken, join(out, 'deeper'));
  expect(existsSync(out)).toBe(false);
});

test('--out must not be a file', async () => {
  const site = tempFolder(SITE);
  expect(await build(site, join(site, 'index.html'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--out must name a folder'),
  });
});

test('`query` shows hits as text, takes the search parameters, and names what is wrong', async () => {
  const { out } = await build(tempFolder(SITE));
  const query = (...args: string[]) => runCli(['query', out, ...args], { env: { NO_COLOR: '1' } });
  const [plain, explained, excluded, dashed, bad, nowhere] = await Promise.all([
    query('--', 'whistles'),
    query('--explain', '--k1', '0.7', '--', 'kettle'),
    query('--exclude', 'water', 'kettle'),
    query('--json', '--', '--json'),
    query('--limit', '101', 'kettle'),
    runCli(['query', tempFolder(), 'kettle']),
  ]);
  expect(plain.stdout).toMatch(
    /^1 result for "whistles"\n\n1\. Kettles .*\/kettle\.html.*water & whistles when 1 < 2/s,
  );
  expect(explained.stdout).toMatch(/└─ .*idf.*k1 0\.7/s);
  expect(excluded.stdout).toBe('No results for "kettle"\n');
  expect(JSON.parse(dashed.stdout).query).toBe('--json');
  expect(bad).toMatchObject({ code: 1, stderr: 'error: The parameter "limit" must be at most 100.\n' });
  expect(nowhere).toMatchObject({ code: 1, stderr: expect.stringContaining('holds no index') });
});
