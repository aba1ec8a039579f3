import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import {
  contentHash,
  DEFAULT_INDEX,
  HASH_BYTES,
  MANIFEST_PREFIX,
  manifestKey,
  VALUE_PREFIX,
  valueKey,
} from '../../src/format/keys.ts';
import { Manifest } from '../../src/format/manifest.ts';
import type { ValueSink } from '../indexer/build-index.ts';

const VALUE_NAME = new RegExp(`^[0-9a-f]{${2 * HASH_BYTES}}$`);
const PARTIAL_NAME = /^\.edge25-partial-\d+$/;

async function keysOfIndexIn(folder: string): Promise<Set<string>> {
  try {
    const manifest = await Manifest.open(new Uint8Array(readFileSync(join(folder, manifestKey(DEFAULT_INDEX)))));
    return manifest.valueKeys();
  } catch {
    return new Set();
  }
}

/**
 * Writes an index into a folder that may hold an earlier one. Values are named by content, so they harm nothing
 * until the manifest, which comes last, replaces the earlier manifest in one step.
 */
export class FolderWriter {
  private readonly folder: string;
  private readonly earlierKeys: Set<string>;
  private readonly keys = new Set<string>();
  private readonly addedFiles: string[] = [];
  private readonly addedFolders: string[] = [];

  private constructor(folder: string, earlierKeys: Set<string>) {
    this.folder = folder;
    this.earlierKeys = earlierKeys;
  }

  /** Runs a build into `folder`, and undoes its writes if it fails. The earlier index's values stay, for now. */
  static async write<Result>(
    folder: string,
    build: (sink: ValueSink) => Promise<Result>,
  ): Promise<{ result: Result; removeStale: () => Promise<void> }> {
    const writer = new FolderWriter(resolve(folder), await keysOfIndexIn(folder));
    try {
      for (const prefix of [VALUE_PREFIX, MANIFEST_PREFIX]) writer.makeFolder(resolve(folder, prefix));
      const result = await build((key, bytes) => writer.put(key, bytes));
      return { result, removeStale: () => writer.removeStale() };
    } catch (error) {
      writer.undo();
      throw error;
    }
  }

  private makeFolder(path: string): void {
    if (existsSync(path)) return;
    this.makeFolder(dirname(path));
    mkdirSync(path);
    this.addedFolders.unshift(path);
  }

  private put(key: string, bytes: Uint8Array): void {
    const path = join(this.folder, key);
    this.keys.add(key);
    if (!existsSync(path)) this.addedFiles.push(path);
    else if (readFileSync(path).equals(bytes)) return;
    const partial = join(this.folder, VALUE_PREFIX, `.edge25-partial-${process.pid}`);
    try {
      writeFileSync(partial, bytes);
      renameSync(partial, path);
    } catch (error) {
      rmSync(partial, { force: true });
      throw error;
    }
  }

  private undo(): void {
    for (const path of this.addedFiles) rmSync(path, { force: true });
    for (const path of this.addedFolders) if (readdirSync(path).length === 0) rmdirSync(path);
  }

  private async removeStale(): Promise<void> {
    for (const entry of readdirSync(join(this.folder, VALUE_PREFIX), { withFileTypes: true })) {
      const key = VALUE_PREFIX + entry.name;
      if (entry.isFile() && !this.keys.has(key) && (await this.isOurs(entry.name))) rmSync(join(this.folder, key));
    }
  }

  /** The values of a build that was killed are in no manifest, but each is named by its own hash. */
  private async isOurs(name: string): Promise<boolean> {
    const key = VALUE_PREFIX + name;
    if (this.earlierKeys.has(key) || PARTIAL_NAME.test(name)) return true;
    return VALUE_NAME.test(name) && valueKey(await contentHash(readFileSync(join(this.folder, key)))) === key;
  }
}
