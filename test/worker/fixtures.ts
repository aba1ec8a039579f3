import type { IndexSettings } from '../../scripts/indexer/index-settings.ts';
import { DEFAULT_INDEX, manifestKey } from '../../src/format/keys.ts';
import type { Caches } from '../../src/worker/edge-cache.ts';
import { indexOf } from '../support/engine.ts';

export const MANIFEST = manifestKey(DEFAULT_INDEX);
export type Values = Map<string, Uint8Array>;

const page = (id: string, text: string, more = {}) => ({ id, title: id, text, ...more });

export const valuesOf = async (...call: Parameters<typeof indexOf>): Promise<Values> => (await indexOf(...call)).values;

/** An index in which "kettle" finds one page, whose id is `edition`. */
export const edition = (id: string, settings?: IndexSettings) =>
  valuesOf([page(id, `the ${id} kettle boils`, { filters: [['kind', id]] }), page('other', 'a teapot')], settings);

export const manifestOf = (values: Values) => values.get(MANIFEST) as Uint8Array;

/** What a location has that sees the manifest of `next` before any of its values. */
export const halfPublished = (previous: Values, next: Values): Values =>
  new Map([...previous, [MANIFEST, Buffer.concat([manifestOf(next), manifestOf(previous)])]]);

export function copyInto(target: Values, source: Values, { manifest = true } = {}) {
  for (const [key, value] of source) if (manifest || key !== MANIFEST) target.set(key, value);
}

export async function idsIn(reply: Response | Promise<Response>) {
  const body = await (await reply).json();
  return body.error?.code ?? body.hits.map((hit: { id: string }) => hit.id).join();
}

export const timingOf = (response: Response) =>
  Object.fromEntries((response.headers.get('Server-Timing') ?? '').split(', ').map((metric) => metric.split(';desc=')));

export function fakeCaches() {
  const entries = new Map<string, Response>();
  const caches: Caches = {
    open: async () => ({
      match: async (url) => entries.get(url)?.clone(),
      put: async (url, response) => void entries.set(url, response),
    }),
  };
  return { entries, caches };
}

/** Five letters for each number, so that a vocabulary of any size is spread over the alphabet. */
export function wordFor(number: number) {
  const digits = (Math.imul(number + 1, 2654435761) >>> 0).toString(26).padStart(7, '0').slice(-5);
  return [...digits].map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 26))).join('');
}

/** Records whose words follow Zipf's law, with filter and sort fields. */
export function catalog(records: number, vocabulary: number, length: number) {
  let state = 25;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const words = Array.from({ length: vocabulary }, (_, rank) => wordFor(rank));
  const text = (count: number) =>
    Array.from({ length: count }, () => words[Math.floor(vocabulary ** random()) - 1]).join(' ');
  return Array.from({ length: records }, (_, at) =>
    page(`r${at}`, text(length), {
      title: text(3),
      filters: [
        ['colour', ['red', 'green', 'blue'][at % 3]],
        ['price', at % 100],
      ],
      sorts: [['price', at % 100]],
    }),
  );
}

/** Node and workerd may have different versions of V8, whose logarithms differ in the last bit. */
export const withRoundedScores = (json: string) =>
  JSON.stringify(JSON.parse(json), (_, value) => (typeof value === 'number' ? Number(value.toPrecision(7)) : value));
