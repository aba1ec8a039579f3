/** Rises whenever the same text would give other terms, because an index only answers to the analyzer that built it. */
export const ANALYZER_VERSION = 1;
