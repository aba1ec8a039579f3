/** Matches all white space but a lone ordinary space, so that clean text is not copied. */
const UNTIDY_SPACE = /\s{2,}|[^\S ]/g;

export const singleSpaced = (text: string): string => text.replace(UNTIDY_SPACE, ' ');
export const tidy = (text: string): string => singleSpaced(text).trim();
