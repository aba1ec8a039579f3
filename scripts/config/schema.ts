import * as v from 'valibot';
import { DATE_ORDERS, DECIMAL_MARKS, FIELD_TYPES, GENERATORS } from './config.ts';

const described = <Schema extends v.GenericSchema>(schema: Schema, description: string) =>
  v.optional(v.pipe(schema, v.description(description)));

const name = v.pipe(v.string(), v.minLength(1, 'must not be empty'));
const names = v.union([name, v.array(name)], 'must be a string or a list of strings');
const amount = v.pipe(v.number(), v.minValue(0), v.maxValue(1000));
const factor = v.pipe(v.number(), v.gtValue(0), v.maxValue(1000));
const k1 = described(amount, 'How long repeats of a word keep adding to the score.');
const b = described(v.pipe(v.number(), v.minValue(0), v.maxValue(1)), 'How much long fields are held back, 0 to 1.');

const selectors = v.strictObject({
  content: described(names, 'The elements that hold the text of a page. Pages with none are read as usual.'),
  exclude: described(names, 'Elements whose text is left out.'),
  title: described(names, 'The element that holds the title of a page.'),
});

const catalog = v.strictObject({
  records: described(name, 'Where the list of records is in a JSON object, such as data.items.'),
  id: described(name, 'The field that identifies a record. Default: id or _id.'),
  url: described(name, 'The field that holds its link. Default: url.'),
  title: described(name, 'The field that holds its title. Default: title.'),
  text: described(name, 'The field that snippets quote. Default: text.'),
  language: described(name, 'The field that holds its language tag.'),
  searchable: described(names, 'Further fields to search.'),
  stored: described(names, 'Fields that are served in the meta of each hit.'),
  filterable: described(names, 'Fields for filters, facets and boosts.'),
  sortable: described(names, 'Fields to sort by.'),
  types: described(
    v.record(v.string(), v.picklist(FIELD_TYPES)),
    'How to read a field whose values do not make it plain.',
  ),
  decimalMark: described(v.picklist(DECIMAL_MARKS), 'Settles numbers such as 1,234.'),
  dateOrder: described(v.picklist(DATE_ORDERS), 'Settles dates such as 01/02/2024.'),
  encoding: described(name, 'The encoding of catalog files that are not Unicode, such as windows-1252.'),
});

const ranking = v.strictObject({
  k1,
  b,
  fields: described(
    v.record(v.string(), v.strictObject({ weight: described(amount, 'What a match here is worth.'), k1, b })),
    'Parameters for single fields.',
  ),
});

const synonym = v.union(
  [
    v.pipe(v.array(name), v.minLength(2, 'must list at least two words or phrases')),
    v.strictObject({ from: name, to: names }),
  ],
  'must be a list of words that mean the same, or { "from": …, "to": … }',
);

const factors = v.record(v.string(), factor);
const signal = v.variant('kind', [
  v.strictObject({ kind: v.literal('popularity'), field: name, weight: v.optional(amount) }),
  v.strictObject({
    kind: v.literal('recency'),
    field: name,
    weight: v.optional(amount),
    halfLifeDays: v.optional(v.pipe(v.number(), v.gtValue(0))),
  }),
  v.strictObject({ kind: v.literal('value'), field: name, factors }),
  v.strictObject({ kind: v.literal('path'), factors }),
]);

/** The one definition of the configuration file. config.schema.json is generated from it. */
export const configSchema = v.strictObject({
  $schema: v.optional(v.string()),
  baseUrl: described(v.string(), 'Where the site is served: a path such as /docs/, or a whole URL.'),
  trailingSlash: described(v.boolean(), 'Whether the URL of a folder ends in a slash.'),
  cleanUrls: described(v.boolean(), 'Whether URLs leave out .html.'),
  language: described(name, 'The language of pages and records that do not state their own, such as de.'),
  include: described(names, 'Globs. Only the files that match one are read.'),
  exclude: described(names, 'Globs of files to leave out.'),
  selectors: described(selectors, 'CSS selectors for pages that the defaults misread.'),
  generator: described(v.picklist(GENERATORS), 'The generator whose URLs and anchors a Markdown tree gets.'),
  catalog: described(catalog, 'The fields of JSON, JSON Lines and CSV records.'),
  ranking: described(ranking, 'BM25 parameters and field weights.'),
  synonyms: described(v.array(synonym), 'A list finds in every direction; from and to finds in one.'),
  signals: described(v.array(signal), 'What reorders the best hits beside their text.'),
  private: described(v.boolean(), 'Whether searching needs a bearer token.'),
  origins: described(names, 'The origins that may search from a browser. Default: all.'),
});

/** The configuration as users write it. */
export type ConfigFile = v.InferOutput<typeof configSchema>;
