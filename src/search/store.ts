import { fromUtf8 } from '../format/bytes.ts';

/** Where an index's values come from: KV in the Worker, a folder or a map elsewhere. A missing value is `null`. */
export interface Store {
  bytes(key: string): Promise<Uint8Array | null>;
  /** Any number of text values, in the order of their keys. */
  texts(keys: string[]): Promise<(string | null)[]>;
}

export function memoryStore(values: ReadonlyMap<string, Uint8Array>): Store {
  return storeOver(async (key) => values.get(key) ?? null);
}

/** A store for sources that have no cheaper way to read many values as text. */
export function storeOver(bytes: Store['bytes']): Store {
  const text = async (key: string): Promise<string | null> => {
    const value = await bytes(key);
    return value && fromUtf8(value);
  };
  return { bytes, texts: (keys) => Promise.all(keys.map(text)) };
}
