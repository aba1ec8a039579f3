import { BUILT_IN_FIELDS } from '../../src/format/settings.ts';
import type { IndexSettings } from '../indexer/index-settings.ts';
import { type CatalogConfig, type Config, META_FIELD } from './config.ts';

/** The searchable fields that are not already a record's title or text. */
export function furtherSearchable(catalog: CatalogConfig): string[] {
  return catalog.searchable.filter((name) => name !== (catalog.title ?? 'title') && name !== (catalog.text ?? 'text'));
}

/** A catalog's `slug` or `links` must not be mistaken for the built-in field of that name. */
export function indexFieldName(name: string): string {
  return BUILT_IN_FIELDS.some((builtIn) => builtIn === name) ? `catalog.${name}` : name;
}

export function extraFields(catalog: CatalogConfig): string[] {
  return [...new Set([META_FIELD, ...furtherSearchable(catalog).map(indexFieldName)])];
}

export function indexSettings(config: Config): IndexSettings {
  return {
    extraFields: extraFields(config.catalog),
    filterKeys: config.catalog.filterable,
    sortKeys: config.catalog.sortable,
    tuning: config.ranking,
    synonyms: config.synonyms,
    signals: config.signals,
    private: config.private,
    origins: config.origins,
  };
}
