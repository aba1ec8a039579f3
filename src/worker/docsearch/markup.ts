const UNSPACED = '\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Thai}';
/** A word with the space after it. In scripts without spaces, two letters count as one. No mark is ever split. */
const WORD = new RegExp(`(?:[${UNSPACED}]\\p{M}*){1,2}\\s*|(?:<mark>[^<]*</mark>|[^\\s${UNSPACED}])+\\s*`, 'gu');

export const hasMark = (html: string): boolean => html.includes('<mark>');

/** The widget shows a snippet on one line, so the first match must come early in it. */
export function crop(snippet: string, mostWords: number): string {
  const words = snippet.match(WORD) ?? [];
  const lead = Math.floor(mostWords / 4);
  const start = Math.max(0, Math.min(words.findIndex(hasMark) - lead, words.length - mostWords));
  const kept = words.slice(start, start + mostWords).join('');
  const cutAfter = start + mostWords < words.length && !kept.trimEnd().endsWith('…');
  return `${start > 0 ? '… ' : ''}${kept.trimEnd()}${cutAfter ? ' …' : ''}`;
}

/**
 * The widget treats a raw field as text in some places and as HTML in others, such as its list of recent searches.
 * Escaping only what HTML would read as a tag or an entity is safe in the one and legible in the other.
 */
export const inert = (text: string): string => text.replace(/&(?=[#\w]+;)/g, '&amp;').replace(/<(?!\s)/g, '&lt;');
