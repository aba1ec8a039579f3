import pMap from 'p-map';
import type { Store } from '../../src/search/store.ts';
import { UserError } from '../user-error.ts';
import type { Entry, Namespace } from './namespace.ts';
import type { Reporter } from './reporter.ts';
import { matchesKey } from './verify-values.ts';

// Far below the API's 10,000 keys and 100 MB: a call is cheap to repeat, and fits what is left of a day's free writes.
const BATCH_KEYS = 100;
const BATCH_BYTES = 8e6;
const PARALLEL_BATCHES = 3;

async function* batchesOf(source: Store, keys: string[]): AsyncGenerator<Entry[]> {
  let batch: Entry[] = [];
  let size = 0;
  for (const key of keys) {
    const bytes = await source.bytes(key);
    if (!bytes || !(await matchesKey(bytes, key))) throw new UserError(`${key} changed during the upload.`);
    if (batch.length === BATCH_KEYS || (batch.length > 0 && size + bytes.length > BATCH_BYTES)) {
      yield batch;
      batch = [];
      size = 0;
    }
    batch.push({ key, bytes });
    size += bytes.length;
  }
  if (batch.length > 0) yield batch;
}

/** Streams values from `source` to KV, holding only the batches in flight. */
export async function upload(kv: Namespace, source: Store, keys: string[], reporter: Reporter): Promise<void> {
  let done = 0;
  const send = async (batch: Entry[]): Promise<void> => {
    await kv.put(batch);
    done += batch.length;
    reporter.progress('Uploading', done, keys.length);
  };
  await pMap(batchesOf(source, keys), send, { concurrency: PARALLEL_BATCHES });
}
