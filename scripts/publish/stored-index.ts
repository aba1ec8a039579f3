import pMap from 'p-map';
import { ANALYZER_VERSION } from '../../src/analysis/version.ts';
import { IndexError } from '../../src/format/errors.ts';
import { MANIFEST_PREFIX, manifestKey } from '../../src/format/keys.ts';
import { FORMAT_VERSION, Manifest, type ManifestFrame, readManifestFrame } from '../../src/format/manifest.ts';
import { UserError } from '../user-error.ts';
import { type Namespace, PARALLEL_READS } from './namespace.ts';

const versionOf = ({ format, analyzer }: { format: number; analyzer: number }): string =>
  `format ${format}, analyzer ${analyzer}`;

export const OWN_VERSION = versionOf({ format: FORMAT_VERSION, analyzer: ANALYZER_VERSION });

export interface StoredManifest {
  frame: ManifestFrame;
  version: string;
  /** Absent when it is damaged or of another version. */
  manifest?: Manifest;
}

/** What one key holds. Under an index's name that is the live manifest, then the previous one. */
export interface ManifestChain {
  links: StoredManifest[];
  /** Whether every byte was understood. If not, nobody can tell which values it needs. */
  readable: boolean;
}

/** Kept as the manifest key's metadata, where any version of edge25 can read it. */
export type IndexLabel = { pages: number; private: boolean; publishedAt: string };

const ignoreIndexError = (error: unknown): undefined => {
  if (!(error instanceof IndexError)) throw error;
};

export async function parseChain(stored: Uint8Array): Promise<ManifestChain> {
  const links: StoredManifest[] = [];
  try {
    let rest = stored;
    do {
      const frame = readManifestFrame(rest);
      links.push({ frame, version: versionOf(frame), manifest: await Manifest.open(rest).catch(ignoreIndexError) });
      rest = frame.rest;
    } while (rest.length > 0);
  } catch (error) {
    ignoreIndexError(error);
    return { links, readable: false };
  }
  return { links, readable: links.every((link) => link.manifest) };
}

export const manifestsIn = (chain: ManifestChain | undefined): Manifest[] =>
  chain?.links.flatMap((link) => link.manifest ?? []) ?? [];

export function keysNeededBy(manifests: Manifest[]): Set<string> {
  return new Set(manifests.flatMap((manifest) => [...manifest.valueKeys()]));
}

async function readChain(kv: Namespace, key: string): Promise<ManifestChain | undefined> {
  const stored = await kv.get(key);
  return stored ? parseChain(stored) : undefined;
}

export const readIndex = (kv: Namespace, name: string): Promise<ManifestChain | undefined> =>
  readChain(kv, manifestKey(name));

export async function requireIndex(kv: Namespace, name: string): Promise<ManifestChain> {
  const chain = await readIndex(kv, name);
  if (!chain) throw new UserError(`No index named "${name}" is published. "edge25 list" shows those that are.`);
  return chain;
}

export interface NamedChain extends ManifestChain {
  /** The key without its prefix. */
  name: string;
  label?: IndexLabel;
}

export async function readChains(kv: Namespace, prefix = MANIFEST_PREFIX): Promise<NamedChain[]> {
  const read = async ([key, label]: [string, unknown]): Promise<NamedChain[]> => {
    const chain = await readChain(kv, key);
    return chain ? [{ ...chain, name: key.slice(prefix.length), label: label as IndexLabel | undefined }] : [];
  };
  return (await pMap(await kv.list(prefix), read, { concurrency: PARALLEL_READS })).flat();
}

export async function readLabel(kv: Namespace, name: string): Promise<IndexLabel | undefined> {
  return (await kv.list(manifestKey(name))).get(manifestKey(name)) as IndexLabel | undefined;
}

export async function writeIndex(kv: Namespace, name: string, live: Manifest, previous?: ManifestFrame): Promise<void> {
  const { documents: pages, private: isPrivate } = live.header;
  const metadata: IndexLabel = { pages, private: isPrivate, publishedAt: new Date().toISOString() };
  const bytes = Buffer.concat(previous ? [live.frame.bytes, previous.bytes] : [live.frame.bytes]);
  await kv.put([{ key: manifestKey(name), bytes, metadata }]);
}
