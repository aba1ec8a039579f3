import type { Tuning } from '../../src/format/settings.ts';
import type { Signal, Synonym } from '../indexer/index-settings.ts';

export const GENERATORS = [
  'generic',
  'docusaurus',
  'hugo',
  'jekyll',
  'mdbook',
  'mkdocs',
  'starlight',
  'vitepress',
] as const;
export type GeneratorName = (typeof GENERATORS)[number];

export const FIELD_TYPES = ['text', 'number', 'date', 'boolean', 'list'] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

export const DECIMAL_MARKS = ['.', ','] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

export const DATE_ORDERS = ['day-first', 'month-first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export interface CatalogConfig {
  records?: string;
  id?: string;
  url?: string;
  title?: string;
  text?: string;
  language?: string;
  searchable: string[];
  stored: string[];
  filterable: string[];
  sortable: string[];
  types: Map<string, FieldType>;
  decimalMark?: DecimalMark;
  dateOrder?: DateOrder;
  encoding?: string;
}

export interface Selectors {
  content: string[];
  exclude: string[];
  title: string[];
}

/** The checked configuration. A missing URL setting means that the site's own habit holds. */
export interface Config {
  /** The absolute path of the file that it came from, if any. */
  file?: string;
  /** A path or a whole URL, percent-encoded, with a final slash. */
  baseUrl?: string;
  trailingSlash?: boolean;
  cleanUrls?: boolean;
  language: string;
  include: string[];
  exclude: string[];
  selectors: Selectors;
  generator?: GeneratorName;
  catalog: CatalogConfig;
  ranking: Tuning;
  synonyms: Synonym[];
  signals: Signal[];
  private: boolean;
  origins: string[];
}

/** The searchable field that holds the values of a page's `data-pagefind-meta`. */
export const META_FIELD = 'meta';

export const defaultConfig = (): Config => ({
  language: '',
  include: [],
  exclude: [],
  selectors: { content: [], exclude: [], title: [] },
  catalog: { searchable: [], stored: [], filterable: [], sortable: [], types: new Map() },
  ranking: {},
  synonyms: [],
  signals: [],
  private: false,
  origins: [],
});
