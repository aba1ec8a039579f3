import { originalOf } from '../format/traits.ts';
import type { DocumentSet } from '../ranking/document-set.ts';
import type { Column } from './columns.ts';

const MAX_FACET_VALUES = 1000;

/** How many matching pages have each value, commonest first. Copies of a page count once for each value. */
export function countFacet(column: Column, matches: DocumentSet, traits: Uint8Array): Record<string, number> {
  const totals = new Map<string, number>();
  for (const chunk of column.chunks) {
    const counts = new Int32Array(chunk.values.length + 1);
    const lastPages = new Int32Array(counts.length).fill(-1);
    const end = chunk.firstDocument + chunk.documentCount;
    for (let document = matches.next(chunk.firstDocument); document < end; document = matches.next(document + 1)) {
      const original = originalOf(traits, document);
      for (let at = chunk.codesAt(document), last = chunk.codesAt(document + 1); at < last; at++) {
        const code = chunk.codes[at];
        if (lastPages[code] !== original) counts[code]++;
        lastPages[code] = original;
      }
    }
    chunk.values.forEach((value, i) => {
      if (counts[i + 1] > 0) totals.set(String(value), (totals.get(String(value)) ?? 0) + counts[i + 1]);
    });
  }
  return Object.fromEntries([...totals].sort((a, b) => b[1] - a[1]).slice(0, MAX_FACET_VALUES));
}
