import { toUtf8, viewOf } from '../format/bytes.ts';
import { ColumnChunk } from '../format/column.ts';
import { Shard } from '../format/dictionary.ts';
import { IndexError } from '../format/errors.ts';
import { contentHash, valueKey } from '../format/keys.ts';
import { Lexicon } from '../format/lexicon.ts';
import type { Manifest } from '../format/manifest.ts';
import { isWide } from '../format/narrow-text.ts';
import { PassageValue } from '../format/passages.ts';
import type { Binary } from '../format/postings/list.ts';
import { RequestError } from './request.ts';
import type { Store } from './store.ts';
import type { ValueCache } from './value-cache.ts';

export interface IndexAccess {
  manifest: Manifest;
  store: Store;
  cache: ValueCache;
}

/** How a value is opened, and how many times its own size in memory it may then take. */
type Kind<T> = { growth: number } & ({ fromBytes(bytes: Uint8Array): T } | { fromText(text: string): T });

export const SHARD: Kind<Shard> = { growth: 1, fromBytes: (bytes) => new Shard(bytes) };
export const PART: Kind<Binary> = { growth: 1, fromBytes: (bytes) => ({ bytes, view: viewOf(bytes) }) };
export const LEXICON: Kind<Lexicon> = { growth: 3, fromBytes: (bytes) => new Lexicon(bytes) };
export const COLUMN: Kind<ColumnChunk> = { growth: 2, fromBytes: (bytes) => new ColumnChunk(bytes) };
export const PASSAGES: Kind<PassageValue> = { growth: 1.2, fromText: (text) => new PassageValue(text) };

// An invocation may make 1,000 KV operations, and may have to run a query again on the previous index.
const MAX_VALUES = 450;
const MAX_BYTES = 40 * 2 ** 20;

/**
 * The values that one query uses. `get` never waits: it notes what is missing, and the caller, having asked for
 * all that it can, loads that in one round and starts its step again.
 */
export class Values {
  readonly manifest: Manifest;
  private readonly index: IndexAccess;
  /** Held here too, so that the cache may drop them while the query runs. */
  private readonly held = new Map<number, object>();
  private readonly missing = new Map<number, Kind<object>>();
  private bytes = 0;

  constructor(index: IndexAccess) {
    this.index = index;
    this.manifest = index.manifest;
  }

  get missingCount(): number {
    return this.missing.size;
  }

  get<T extends object>(value: number, kind: Kind<T>): T | undefined {
    const held = this.held.get(value);
    if (held || this.missing.has(value)) return held as T | undefined;
    const cached = this.index.cache.get(this.manifest.keyOf(value));
    if (cached) this.held.set(value, cached);
    else this.missing.set(value, kind);
    this.bytes += this.manifest.bytesOf(value);
    if (this.bytes > MAX_BYTES || this.held.size + this.missing.size > MAX_VALUES) throw tooCostly();
    return cached as T | undefined;
  }

  async loadMissing(): Promise<void> {
    const { store } = this.index;
    const reads: Promise<unknown>[] = [];
    const texts: [number, Extract<Kind<object>, { fromText: unknown }>][] = [];
    for (const [value, kind] of this.missing) {
      if ('fromText' in kind) texts.push([value, kind]);
      else reads.push(store.bytes(this.keyOf(value)).then((bytes) => this.admit(value, kind, bytes, kind.fromBytes)));
    }
    if (texts.length > 0) {
      const admitAll = (found: (string | null)[]): Promise<unknown> =>
        Promise.all(texts.map(([value, kind], i) => this.admit(value, kind, found[i], kind.fromText)));
      reads.push(store.texts(texts.map(([value]) => this.keyOf(value))).then(admitAll));
    }
    this.missing.clear();
    await Promise.all(reads);
  }

  private keyOf(value: number): string {
    return this.manifest.keyOf(value);
  }

  private async admit<Raw extends string | Uint8Array>(
    value: number,
    { growth }: Kind<object>,
    raw: Raw | null | undefined,
    open: (raw: Raw) => object,
  ): Promise<void> {
    const key = this.keyOf(value);
    const bytes = await verified(key, typeof raw === 'string' ? toUtf8(raw) : raw);
    const opened = open(raw as Raw);
    this.held.set(value, opened);
    const size = typeof raw === 'string' ? raw.length * (isWide(raw) ? 2 : 1) : bytes.length;
    this.index.cache.set(key, opened, { size: Math.ceil(size * growth) + 256 });
  }
}

/** A value's key is the hash of its bytes, so damage of any kind shows before anything is decoded. */
export async function verified(key: string, bytes: Uint8Array | null | undefined): Promise<Uint8Array> {
  if (!bytes) throw new IndexError('value_missing', `The index's value ${key} is missing. Publish the index again.`);
  if (valueKey(await contentHash(bytes)) === key) return bytes;
  throw new IndexError('value_damaged', `The index's value ${key} is damaged. Publish the index again.`);
}

const tooCostly = (): RequestError =>
  new RequestError(
    'too_costly',
    `This request would read more than the limit of ${MAX_BYTES / 2 ** 20} MB or ${MAX_VALUES} values of the index. ` +
      'Use fewer words in "q", fewer "facets" or a smaller "limit".',
  );
