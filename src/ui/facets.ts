import type { SearchResponse } from '../search/result.ts';
import { button, element } from './dom.ts';
import type { Strings } from './strings.ts';

const VALUES_SHOWN = 12;

/** A row of toggles for each facet. `chosen` holds `key:value` conditions, which stay listed even with no matches. */
export function facetRows(
  facets: SearchResponse['facets'],
  chosen: ReadonlySet<string>,
  strings: Strings,
  toggle: (condition: string) => void,
): HTMLElement[] {
  return Object.entries(facets ?? {}).flatMap(([key, counts]) => {
    const found = new Map(Object.entries(counts).sort((a, b) => b[1] - a[1]));
    const picked = [...chosen].filter((one) => one.startsWith(`${key}:`)).map((one) => one.slice(key.length + 1));
    const toggles = [...new Set([...[...found.keys()].slice(0, VALUES_SHOWN), ...picked])].map((value) => {
      const condition = `${key}:${value}`;
      return button(
        { part: 'filter', value: condition, 'aria-pressed': `${chosen.has(condition)}` },
        () => toggle(condition),
        element('bdi', {}, value),
        ' ',
        element('small', {}, `${found.get(value) ?? 0}`),
      );
    });
    const label = strings[key] ?? key;
    return toggles.length
      ? element('div', { role: 'group', 'aria-label': label }, element('span', {}, label), ...toggles)
      : [];
  });
}
