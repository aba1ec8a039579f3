import { beforeAll, expect, test } from 'vitest';
import { cleanUp } from '../../scripts/publish/clean-up.ts';
import { deploy } from '../../scripts/publish/deploy.ts';
import { HOLD_PREFIX } from '../../scripts/publish/hold.ts';
import { MARKS_KEY } from '../../scripts/publish/marks.ts';
import type { Namespace } from '../../scripts/publish/namespace.ts';
import { planPublish } from '../../scripts/publish/plan.ts';
import { publish } from '../../scripts/publish/publish.ts';
import { removeIndex } from '../../scripts/publish/remove.ts';
import { rollback } from '../../scripts/publish/rollback.ts';
import { OWN_VERSION, parseChain, readIndex } from '../../scripts/publish/stored-index.ts';
import { GRACE, MINUTE, sleep, WRITE_LIMIT } from '../../scripts/publish/timing.ts';
import { toUtf8 } from '../../src/format/bytes.ts';
import { manifestKey, VALUE_PREFIX } from '../../src/format/keys.ts';
import { KvHistory, restClient } from './support/kv-model.ts';
import { Random } from './support/random.ts';
import { buildPages, publishSite, SILENT, type Site, withOlderFormat } from './support/sites.ts';
import { inVirtualTime } from './support/virtual-time.ts';

let [a, b, c, small, secret]: Site[] = [];
beforeAll(async () => {
  const pages = (word: string) => [word, 'two', 'three', 'four'];
  [a, b, c] = await Promise.all(['apple', 'banana', 'cherry'].map((word) => buildPages(pages(word))));
  small = await buildPages(['one']);
  secret = await buildPages(pages('secret'), { private: true });
});

function scenario(title: string, run: (kv: Namespace, history: KvHistory) => Promise<void>) {
  test(title, () => {
    const history = new KvHistory();
    return inVirtualTime(() => run(restClient(history, new Random(1)), history));
  });
}

const keysOf = (...sites: Site[]) => new Set(sites.flatMap((site) => [...site.manifest.valueKeys()]));
const generations = async (kv: Namespace, name = 'default') =>
  (await readIndex(kv, name))?.links.map(({ frame }) => frame.generation);
const storedValues = (history: KvHistory) => new Set(history.keys(VALUE_PREFIX));

async function publishAll(kv: Namespace, ...sites: Site[]) {
  for (const site of sites) await publishSite(kv, site);
}

scenario('old values are marked, and deleted only once the mark is due', async (kv, history) => {
  await publishAll(kv, a, b, c);
  await sleep(GRACE - MINUTE);
  await cleanUp(kv);
  expect(storedValues(history)).toEqual(keysOf(a, b, c));
  await sleep(MINUTE);
  expect((await cleanUp(kv, { dryRun: true })).deleted).toBeGreaterThan(0);
  expect(storedValues(history)).toEqual(keysOf(a, b, c));
  await cleanUp(kv);
  expect(storedValues(history)).toEqual(keysOf(b, c));
});

scenario('a marked value is uploaded again, and loses its mark', async (kv, history) => {
  await publishAll(kv, a, b, c);
  const plan = await planPublish(kv, a, { name: 'default' }, SILENT);
  expect(new Set(plan.missing)).toEqual(new Set([...keysOf(a)].filter((key) => !keysOf(b, c).has(key))));
  await publish(kv, plan, SILENT);
  expect(history.keys(HOLD_PREFIX)).toEqual([]);
  history.onWrite = (key) => expect.fail(`wrote ${key}`);
  await sleep(GRACE);
  await publishSite(kv, a);
});

scenario('a clean-up that is too slow deletes nothing', async (kv, history) => {
  await publishAll(kv, a, b, c);
  await sleep(GRACE);
  const result = await cleanUp({ ...kv, get: (key) => kv.get(key).finally(() => sleep(MINUTE)) });
  expect(result.obstacle).toBeDefined();
  expect(storedValues(history)).toEqual(keysOf(a, b, c));
});

scenario('a publish that is too slow leaves the manifest alone', async (kv) => {
  await publishSite(kv, a);
  const plan = await planPublish(kv, b, { name: 'default' }, SILENT);
  await sleep(WRITE_LIMIT + 1);
  await expect(publish(kv, plan, SILENT)).rejects.toThrow('out of date');
  expect(await generations(kv)).toEqual([a.generation]);
});

const unreadable: Record<string, (manifest: Uint8Array) => Uint8Array> = {
  empty: () => new Uint8Array(),
  'cut short': (manifest) => manifest.subarray(0, -1),
  altered: (manifest) => manifest.map((byte, at) => (at === 40 ? ~byte : byte)),
  'of another version': withOlderFormat,
  'followed by an unreadable one': (manifest) => Buffer.concat([manifest, withOlderFormat(manifest)]),
};
for (const [kind, spoil] of Object.entries(unreadable)) {
  scenario(`nothing is deleted while a manifest is ${kind}`, async (kv, history) => {
    await publishAll(kv, a, b, c);
    await kv.put([{ key: manifestKey('other'), bytes: spoil(b.manifest.frame.bytes) }]);
    await sleep(GRACE);
    expect((await cleanUp(kv)).obstacle).toContain('"other"');
    expect(storedValues(history)).toEqual(keysOf(a, b, c));
  });
}

scenario('a damaged record of marks deletes nothing, and is started afresh', async (kv) => {
  await publishAll(kv, a, b, c);
  await kv.put([{ key: MARKS_KEY, bytes: toUtf8('[{"at":') }]);
  await sleep(GRACE);
  const { marked, deleted } = await cleanUp(kv);
  expect([marked > 0, deleted]).toEqual([true, 0]);
});

scenario('a named index shares values, which outlive its removal', async (kv, history) => {
  await publishSite(kv, a);
  expect((await planPublish(kv, a, { name: 'copy' }, SILENT)).missing).toEqual([]);
  for (const site of [a, b]) await publishSite(kv, site, { name: 'preview' });
  await removeIndex(kv, 'preview', SILENT);
  await sleep(GRACE);
  await cleanUp(kv);
  expect(storedValues(history)).toEqual(keysOf(a));
});

scenario('of two overlapping publishes, the later keeps the earlier as its previous index', async (kv) => {
  await publishSite(kv, a);
  const plan = await planPublish(kv, c, { name: 'default' }, SILENT);
  await publishSite(kv, b);
  await publish(kv, plan, SILENT);
  expect(await generations(kv)).toEqual([c.generation, b.generation]);
});

scenario('commands in a row see what the one before did, though reads lag', async (kv, history) => {
  const lagging = { ...kv, get: async (key: string) => history.read(key, Date.now() - MINUTE / 2)?.bytes ?? null };
  await publishAll(lagging, a, b, a, c);
  await rollback(lagging, { name: 'default' }, SILENT);
  expect(await generations(kv)).toEqual([a.generation, c.generation]);
});

scenario('losing over half the pages needs force, also against an index of another version', async (kv, history) => {
  await publishSite(kv, a);
  await planPublish(kv, await buildPages(['just', 'half']), { name: 'default' }, SILENT);
  await expect(publishSite(kv, small)).rejects.toThrow('4 pages and the new one only 1');
  const key = manifestKey('default');
  await kv.put([{ ...history.read(key), key, bytes: withOlderFormat(a.manifest.frame.bytes) }]);
  await expect(publishSite(kv, small)).rejects.toThrow('--force');
  await publishSite(kv, small, { force: true });
  expect((await generations(kv))?.[0]).toBe(small.generation);
});

scenario('neither a publish nor a rollback makes a private index public without force', async (kv) => {
  await publishAll(kv, a, secret);
  await expect(publishSite(kv, b)).rejects.toThrow('is private');
  await expect(rollback(kv, { name: 'default' }, SILENT)).rejects.toThrow('is private');
  await rollback(kv, { name: 'default', force: true }, SILENT);
  expect(await generations(kv)).toEqual([a.generation, secret.generation]);
});

scenario('a rollback to an index that is not whole is refused', async (kv) => {
  await publishAll(kv, a, b);
  const lost = [...keysOf(a)].filter((key) => !keysOf(b).has(key))[0];
  await kv.delete([lost]);
  await expect(rollback(kv, { name: 'default' }, SILENT)).rejects.toThrow(`${lost} is missing`);
  expect(await generations(kv)).toEqual([b.generation, a.generation]);
});

scenario('through an upgrade, every manifest that a location may see suits the running Worker', async (kv, history) => {
  const names = ['default', 'preview'];
  const older = withOlderFormat(a.manifest.frame.bytes);
  await kv.put(names.map((name) => ({ key: manifestKey(name), bytes: older })));
  await sleep(GRACE);
  let running = (await parseChain(older)).links[0].version;
  let isOver = false;

  async function visit() {
    for (; !isOver; await sleep(1000)) {
      for (const name of [...names, 'new']) {
        for (const age of [0, 2 * MINUTE]) {
          const stored = history.read(manifestKey(name), Date.now() - age);
          if (stored) expect((await parseChain(stored.bytes)).links.map((link) => link.version)).toContain(running);
        }
      }
    }
  }
  async function replace() {
    running = OWN_VERSION;
    return 'https://search.example';
  }
  async function deploySite(site: Site, name: string) {
    await sleep(5000);
    return deploy(kv, await planPublish(kv, site, { name }, SILENT), { version: running, replace }, SILENT);
  }
  async function upgrade() {
    await expect(deploySite(b, 'new')).rejects.toThrow('could then not read: default, preview');
    for (const site of [b, c])
      await expect(deploySite(site, 'default')).rejects.toThrow('could then not read: preview.');
    await deploySite(b, 'preview');
    expect(running).toBe(OWN_VERSION);
    await deploySite(b, 'new');
    await sleep(5 * MINUTE);
    isOver = true;
  }
  await Promise.all([visit(), upgrade()]);
  expect((await generations(kv))?.[0]).toBe(c.generation);
});
