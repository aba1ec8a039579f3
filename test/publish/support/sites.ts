import { buildIndex } from '../../../scripts/indexer/build-index.ts';
import type { IndexSettings } from '../../../scripts/indexer/index-settings.ts';
import type { Namespace } from '../../../scripts/publish/namespace.ts';
import { type PlanOptions, planPublish } from '../../../scripts/publish/plan.ts';
import { publish } from '../../../scripts/publish/publish.ts';
import type { Reporter } from '../../../scripts/publish/reporter.ts';
import { DEFAULT_INDEX, manifestKey } from '../../../src/format/keys.ts';
import { Manifest } from '../../../src/format/manifest.ts';
import { memoryStore } from '../../../src/search/store.ts';

export const SILENT: Reporter = { note() {}, progress() {}, ifStopped() {} };

/** An index with a page for each text. `values` is what `build --out` would write. */
export async function buildPages(texts: string[], settings: IndexSettings = {}) {
  const documents = texts.map((text, page) => ({
    id: `${page}`,
    url: `/${page}.html`,
    title: `Page ${page}`,
    language: '',
    sections: [{ anchor: '', heading: '', trail: [], text }],
  }));
  const values = new Map<string, Uint8Array>();
  await buildIndex(documents, settings, (key, bytes) => values.set(key, new Uint8Array(bytes)));
  const manifest = await Manifest.open(values.get(manifestKey(DEFAULT_INDEX)) as Uint8Array);
  return { values, manifest, store: memoryStore(values), generation: manifest.frame.generation };
}

export type Site = Awaited<ReturnType<typeof buildPages>>;

export async function publishSite(kv: Namespace, site: Site, options: Partial<PlanOptions> = {}) {
  return publish(kv, await planPublish(kv, site, { name: DEFAULT_INDEX, ...options }, SILENT), SILENT);
}

/** A manifest as the release before would have stamped it. */
export function withOlderFormat(manifest: Uint8Array) {
  const older = new Uint8Array(manifest);
  older[4]--;
  return older;
}
