import { buildIndex } from '../../scripts/indexer/build-index.ts';
import { DEFAULT_INDEX, manifestKey } from '../../src/format/keys.ts';
import { Manifest } from '../../src/format/manifest.ts';
import { DEFAULT_REQUEST } from '../../src/search/request.ts';
import { search } from '../../src/search/search.ts';
import { memoryStore } from '../../src/search/store.ts';
import { createValueCache } from '../../src/search/value-cache.ts';

/** So small that a few hundred documents cross shards, parts, passage values and column chunks. */
export const TINY_VALUES = { shard: 600, part: 400, passages: 1200, table: 300 };

/** `headings` is a list of [heading, text]. A string is a document with only that text. */
export function toDocument(source, number) {
  const { text = '', weights, headings = [], ...rest } = typeof source === 'string' ? { text: source } : source;
  const id = rest.id ?? String(number);
  const sections = headings.map(([heading, body], i) => ({ anchor: `s${i + 1}`, heading, trail: [], text: body }));
  const top = { anchor: '', heading: '', trail: [], text, weights };
  return { id, url: `/${id}`, title: '', language: 'en', sections: [top, ...sections], ...rest };
}

export async function indexOf(sources, settings = {}, valueBytes = undefined) {
  const values = new Map();
  const summary = await buildIndex(
    sources.map(toDocument),
    settings,
    (key, bytes) => values.set(key, bytes),
    valueBytes,
  );
  const manifest = await Manifest.open(values.get(manifestKey(DEFAULT_INDEX)));
  const access = { manifest, store: memoryStore(values), cache: createValueCache() };
  const ask = async (query, rest = {}, options = {}) =>
    (await search(access, { ...DEFAULT_REQUEST, query, ...rest }, options)).response;
  const ids = async (query, rest = {}) => (await ask(query, rest)).hits.map((hit) => hit.id);
  return { values, summary, access, ask, ids };
}

/** Works an explanation out again from its leaves and formulas. */
export function evaluate({ value, formula, parts }) {
  if (!parts) return value;
  const values = parts.map(evaluate);
  if (formula === 'sum') return values.reduce((a, b) => a + b, 0);
  if (formula === 'product') return values.reduce((a, b) => a * b, 1);
  return new Function(...parts.map((part) => part.name), `return ${formula}`)(...values);
}
