import type { Json } from '../../../src/format/settings.ts';
import type { Config, FieldType } from '../../config/config.ts';
import { furtherSearchable, indexFieldName } from '../../config/index-settings.ts';
import type { Scalar, SearchDocument } from '../../indexer/document.ts';
import { languageTag } from '../language.ts';
import { tidy } from '../plain-text.ts';
import { statedUrl } from '../urls.ts';
import { Column } from './column.ts';
import { fieldReader, isObject, leavesOf, recordError, type SourceRecord, signalFields } from './record.ts';

type Reader = (record: SourceRecord) => string;

function textReader(name: string, clean: (text: string) => string = tidy): Reader {
  const read = fieldReader(name);
  return (record) => {
    const value = read(record.fields);
    if (value === undefined) return '';
    return clean(typeof value === 'string' ? value : leavesOf(value, record).join(' '));
  };
}

function idReader(name: string | undefined): Reader {
  const read = fieldReader(name ?? 'id');
  const readOther = fieldReader(name ?? '_id');
  return (record) => {
    const given = read(record.fields) ?? readOther(record.fields);
    const value = isObject(given) ? given.$oid : given;
    if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      throw recordError(record, 'the id has too many digits for a JSON number. Put it in quotes.');
    }
    const id = ['string', 'number', 'bigint'].includes(typeof value) ? String(value).trim() : '';
    if (id !== '') return id;
    const present = Object.keys(record.fields as object).slice(0, 12);
    throw recordError(
      record,
      `the record has no ${name ? `"${name}"` : '"id" or "_id"'} that is text or a number. ` +
        `Its fields are: ${present.join(', ')}. "catalog.id" can name another.`,
    );
  };
}

function languageReader({ catalog, language }: Config): Reader {
  if (catalog.language === undefined) return () => language;
  const read = textReader(catalog.language);
  return (record) => {
    const written = read(record);
    const tag = languageTag(written);
    if (tag || !written) return tag || language;
    throw recordError(
      record,
      `"${catalog.language}" is "${written.slice(0, 60)}", which is not a tag such as de or pt-BR.`,
    );
  };
}

const SIGNAL_TYPES: Record<string, FieldType | undefined> = { popularity: 'number', recency: 'date' };

/** Makes the function that turns the records of one catalog into documents. `cells` says that every value is text. */
export function recordConverter(
  config: Config,
  sample: SourceRecord[],
  cells: boolean,
): (record: SourceRecord) => SearchDocument {
  const { catalog } = config;
  const signals = config.signals.filter((signal) => signal.kind !== 'path');
  const signalled = signalFields(config);
  const columns = new Map<string, Column>();
  for (const name of new Set([...catalog.filterable, ...catalog.sortable, ...signalled, ...catalog.types.keys()])) {
    const type = signals.map((signal) => signal.field === name && SIGNAL_TYPES[signal.kind]).find(Boolean) || undefined;
    columns.set(name, new Column(name, { ordered: catalog.sortable.includes(name), cells, type }, sample, catalog));
  }
  const pairs = (names: string[], record: SourceRecord, all: boolean): [string, Scalar][] => {
    const found: [string, Scalar][] = [];
    for (const name of names) {
      const { first, labels } = (columns.get(name) as Column).reading(record);
      if (all) for (const label of labels) found.push([name, label]);
      else if (first !== undefined) found.push([name, first]);
    }
    return found;
  };

  const storedReader = (name: string): ((record: SourceRecord) => Json | undefined) => {
    const read = fieldReader(name);
    const column = cells ? columns.get(name) : undefined;
    return (record) => {
      if (column) {
        const labels = column
          .reading(record)
          .labels.map((label) => (column.type === 'boolean' ? label === 'true' : label));
        return column.isList ? labels : labels[0];
      }
      const value = read(record.fields);
      if (cells) return String(value ?? '').trim() || undefined;
      if (typeof value === 'bigint') return String(value);
      if (typeof value !== 'object' || value === null) return value as Json | undefined;
      leavesOf(value, record); // Refuses nesting that would overflow the stack below.
      return JSON.parse(JSON.stringify(value));
    };
  };

  const readId = idReader(catalog.id);
  // Browsers pass over a tab or a line break in a URL, so it must not become a space.
  const readUrl = textReader(catalog.url ?? 'url', (url) => url);
  const [readTitle, readText] = (['title', 'text'] as const).map((key) => textReader(catalog[key] ?? key));
  const readLanguage = languageReader(config);
  const searchable = furtherSearchable(catalog).map((name) => [indexFieldName(name), textReader(name)] as const);
  const stored = catalog.stored.map((name) => [name, storedReader(name)] as const);

  return (record) => {
    if (!isObject(record.fields))
      throw recordError(record, 'a record must be an object, such as {"id": "1", "text": "…"}.');
    const id = readId(record);
    const url = statedUrl(readUrl(record), config.baseUrl);
    if (url === undefined) {
      throw recordError(
        record,
        `record "${id}" has the URL "${readUrl(record).slice(0, 80)}", which is not a path or an http(s) address.`,
      );
    }
    const language = readLanguage(record);
    const document: SearchDocument = {
      id,
      url,
      title: readTitle(record),
      language,
      sections: [{ anchor: '', heading: '', trail: [], text: readText(record) }],
    };
    if (searchable.length > 0) document.fields = searchable.map(([name, read]) => [name, read(record)]);
    if (stored.length > 0) {
      const entries = stored.map(([name, read]) => [name, read(record)] as const);
      document.meta = Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Record<string, Json>;
    }
    if (columns.size > 0) {
      document.filters = pairs(catalog.filterable, record, true);
      document.sorts = pairs(catalog.sortable, record, false);
      document.signals = pairs(signalled, record, false);
    }
    if (language && !catalog.filterable.includes('lang'))
      document.filters = [...(document.filters ?? []), ['lang', language]];
    return document;
  };
}
