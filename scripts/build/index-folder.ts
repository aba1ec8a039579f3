import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DEFAULT_INDEX, manifestKey } from '../../src/format/keys.ts';
import { Manifest } from '../../src/format/manifest.ts';
import type { IndexAccess } from '../../src/search/search.ts';
import { type Store, storeOver } from '../../src/search/store.ts';
import { createValueCache } from '../../src/search/value-cache.ts';
import { UserError } from '../user-error.ts';

/** The output of `edge25 build`, where each file's path is its key. */
export function folderStore(folder: string): Store {
  return storeOver(async (key) => {
    try {
      const file = await readFile(join(folder, key));
      // A plain array, because a Buffer's `slice` shares memory and would make the engine's code polymorphic.
      return new Uint8Array(file.buffer, file.byteOffset, file.length);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT' || code === 'ENOTDIR') return null;
      throw error;
    }
  });
}

/** Opens the default index of a store, ready for `search`. `place` names the store in an error. */
export async function openIndex(store: Store, place: string): Promise<IndexAccess> {
  const stored = await store.bytes(manifestKey(DEFAULT_INDEX));
  if (!stored) throw new UserError(`${place} holds no index. Make one with "edge25 build INPUT --out DIR".`);
  return { manifest: await Manifest.open(stored), store, cache: createValueCache() };
}

export const openIndexFolder = (folder: string): Promise<IndexAccess> => openIndex(folderStore(folder), folder);
