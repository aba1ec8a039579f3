import { fromUtf8 } from '../../../src/format/bytes.ts';
import type { KvReader } from '../../../src/worker/bindings.ts';

/** A KV binding over values in memory. It waits for `onRead` in each call. */
export function memoryKv(
  values: ReadonlyMap<string, Uint8Array>,
  onRead?: (keys: string[]) => Promise<void>,
): KvReader {
  const text = (key: string): [string, string | null] => {
    const value = values.get(key);
    return [key, value ? fromUtf8(value) : null];
  };
  const get = async (keys: string | string[]): Promise<unknown> => {
    await onRead?.([keys].flat());
    if (Array.isArray(keys)) return new Map(keys.map(text));
    const value = values.get(keys);
    return value ? new Uint8Array(value).buffer : null;
  };
  return { get } as KvReader;
}
