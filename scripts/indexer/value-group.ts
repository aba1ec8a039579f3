import { hash } from 'node:crypto';
import { ByteWriter } from '../../src/format/bytes.ts';
import { HASH_BYTES, valueKey } from '../../src/format/keys.ts';
import { UserError } from '../user-error.ts';

/** Receives each KV value once. The manifest comes last. */
export type ValueSink = (key: string, bytes: Uint8Array) => void;

/** KV takes 25 MiB, and a query must be able to hold its values together. */
const MAX_VALUE_BYTES = 24 * 2 ** 20;

/** Values of one kind, numbered in the order that they are stored. */
export class ValueGroup {
  readonly hashes = new ByteWriter();
  readonly sizes = new ByteWriter();
  count = 0;
  private readonly sink: ValueSink;

  constructor(sink: ValueSink) {
    this.sink = sink;
  }

  /** `describe` names the contents, for the error that says that they are too large. */
  store(bytes: Uint8Array, describe: () => string): number {
    if (bytes.length > MAX_VALUE_BYTES) {
      throw new UserError(`${describe()} would take over ${MAX_VALUE_BYTES / 2 ** 20} MB, the limit for one KV value.`);
    }
    const name = hash('sha256', bytes, 'buffer').subarray(0, HASH_BYTES);
    this.hashes.bytes(name);
    this.sizes.uint(Math.ceil(bytes.length / 1024), 2);
    this.sink(valueKey(name), bytes);
    return this.count++;
  }
}
