export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Every index has these fields, in this order. A catalog's own follow them. */
export const BUILT_IN_FIELDS = ['title', 'headings', 'text', 'muted', 'links', 'terms', 'slug'] as const;
export const Field = { title: 0, headings: 1, text: 2, muted: 3, links: 4, terms: 5, slug: 6 } as const;
/** A set of fields is stored as the bits of one integer. */
export const MAX_FIELDS = 30;

/** The tf of a title's name when it is the whole title. A shortened title, without its number or subtitle, has 1. */
export const WHOLE_TITLE = 32;

export interface FieldTuning {
  weight?: number;
  k1?: number;
  b?: number;
}

/** Ranking parameters. They apply at query time, so trying others needs no rebuild. */
export interface Tuning {
  /** For every field that does not set its own. */
  k1?: number;
  b?: number;
  fields?: Record<string, FieldTuning>;
}
