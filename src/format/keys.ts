export const DEFAULT_INDEX = 'default';
export const MANIFEST_PREFIX = 'edge25/index/';
export const VALUE_PREFIX = 'edge25/value/';
/** Values are named by this many leading bytes of their SHA-256. */
export const HASH_BYTES = 12;

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

export function toHex(bytes: Uint8Array): string {
  let hex = '';
  for (const byte of bytes) hex += HEX[byte];
  return hex;
}

export const manifestKey = (indexName: string): string => MANIFEST_PREFIX + indexName;

export const valueKey = (hash: Uint8Array): string => VALUE_PREFIX + toHex(hash);

export async function contentHash(bytes: Uint8Array): Promise<Uint8Array> {
  return new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>), 0, HASH_BYTES);
}
