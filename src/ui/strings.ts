export const ENGLISH = {
  search: 'Search',
  placeholder: 'Search this site',
  close: 'Close',
  results: 'Search results',
  idle: 'Type to search',
  loading: 'Searching…',
  one: '1 result',
  count: '{count} results',
  corrected: 'Showing results for “{query}”',
  empty: 'No results for “{query}”',
  everywhere: 'Search all languages and versions',
  error: 'Search is not available right now',
  retry: 'Try again',
  more: 'More results',
  navigate: 'Navigate',
  open: 'Open',
};

/** Any other key is the label of the facet with that name. */
export type Strings = typeof ENGLISH & Record<string, string>;

/** Lays the JSON of the `strings` attribute over the English. A mistake in it must not cost visitors their search. */
export function readStrings(json: string | null): Strings {
  const strings: Strings = Object.assign(Object.create(null), ENGLISH);
  try {
    return Object.assign(strings, JSON.parse(json ?? '{}'));
  } catch (error) {
    console.error('edge25-search: the strings attribute is not JSON.', error);
    return strings;
  }
}

export const fillIn = (template: string, value: string): string => template.replace(/\{\w+\}/, () => value);
