import { tidy } from '../plain-text.ts';
import type { Element } from './element.ts';

type Pairs = [string, string][];

/** What a page's `data-pagefind-*` attributes say. The parser has renamed them all to `data-search-*`. */
export interface SearchMarks {
  bodies: Element[];
  /** The elements that the configuration's `selectors.content` chose. */
  selected: Element[];
  meta: Pairs;
  defaultMeta: Pairs;
  filters: Pairs;
  sorts: Pairs;
}

const MAX_WEIGHT = 10;

const attributeOf = (element: Element, name: string): string =>
  tidy(element.attributes?.get(name.trim().toLowerCase()) ?? '');

export function weightOf(element: Element): number | undefined {
  const weight = Number.parseFloat(attributeOf(element, 'data-search-weight'));
  return Number.isNaN(weight) ? undefined : Math.min(Math.max(weight, 0), MAX_WEIGHT);
}

export function indexedAttributes(element: Element): string[] {
  const names = element.attributes?.get('data-search-index-attrs');
  return names ? names.split(',').map((name) => attributeOf(element, name)) : [];
}

/** Reads a list of `key`, `key[attribute]` and `key:literal`, where a literal runs to the end. */
function capture(element: Element, attribute: string, pairs: Pairs): void {
  const items = element.attributes?.get(attribute)?.split(',') ?? [];
  for (const [index, item] of items.entries()) {
    const [, key, form, rest] = /^([^:[]*)([:[]?)(.*)$/s.exec(item) as string[];
    let value: string;
    if (form === ':') value = tidy([rest, ...items.slice(index + 1)].join(','));
    else value = form === '[' ? attributeOf(element, rest.split(']')[0]) : element.text();
    if (key.trim() && value) pairs.push([key.trim(), value]);
    if (form === ':') return;
  }
}

function visit(element: Element, marks: SearchMarks, inBody: boolean, inSelected: boolean): void {
  const { attributes } = element;
  const ignore = attributes?.get('data-search-ignore') ?? (attributes?.has('data-search-exclude') ? '' : undefined);
  const isBody = attributes?.has('data-search-body') === true;
  const isSelected = attributes?.has('data-search-selected') === true;
  if (ignore === undefined || ['', 'index', 'true'].includes(ignore)) {
    if (isBody && !inBody) marks.bodies.push(element);
    if (isSelected && !inSelected) marks.selected.push(element);
    if (isBody || isSelected) element.role = 'text';
    const hidden = ignore !== undefined && !isBody;
    for (const child of element.elements)
      visit(child, marks, inBody || isBody || hidden, inSelected || isSelected || hidden);
    capture(element, 'data-search-meta', marks.meta);
    capture(element, 'data-search-default-meta', marks.defaultMeta);
    capture(element, 'data-search-filter', marks.filters);
    capture(element, 'data-search-sort', marks.sorts);
    if (attributes?.has('data-search-selected-title') && element.text())
      marks.defaultMeta.push(['title', element.text()]);
  }
  if (ignore !== undefined) element.role = 'dropped';
}

/** Reads the marks, and drops the elements that they ignore. */
export function readSearchMarks(root: Element | undefined): SearchMarks {
  const marks: SearchMarks = { bodies: [], selected: [], meta: [], defaultMeta: [], filters: [], sorts: [] };
  if (root) visit(root, marks, false, false);
  return marks;
}
