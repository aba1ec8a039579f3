import type { Config } from '../../config/config.ts';
import { suggest } from '../../config/suggest.ts';
import type { SearchDocument } from '../../indexer/document.ts';
import { UserError } from '../../user-error.ts';
import {
  fieldReader,
  fieldsInUse,
  isObject,
  looseName,
  namedFields,
  recordError,
  type SourceRecord,
} from './record.ts';
import { recordConverter } from './record-converter.ts';

/** How many records are held back to learn how their numbers, dates and lists are written. */
const SAMPLE_SIZE = 5000;

/** Turns the records of one catalog into documents as they arrive. */
export class CatalogReader {
  private readonly config: Config;
  private readonly cells: boolean;
  /** The line or number of the record that has each id. It is shared by the inputs of one build. */
  private readonly ids: Map<string, number>;
  private readonly unseen: Map<string, (fields: unknown) => unknown>;
  private readonly sample: SourceRecord[] = [];
  private convert?: (record: SourceRecord) => SearchDocument;
  private readonly firstId: number;
  private hasTitle = false;
  private hasText = false;

  constructor(config: Config, ids: Map<string, number>, cells: boolean) {
    this.config = config;
    this.cells = cells;
    this.ids = ids;
    this.firstId = ids.size;
    this.unseen = new Map(namedFields(config).map((name) => [name, fieldReader(name)]));
  }

  add(record: SourceRecord): SearchDocument[] {
    if (this.convert) return [this.document(record, this.convert)];
    this.sample.push(record);
    return this.sample.length < SAMPLE_SIZE ? [] : this.release();
  }

  /** The documents that are still held back. Warns of each field that was expected and that no record had. */
  finish(warnings: string[]): SearchDocument[] {
    const documents = this.convert ? [] : this.release();
    if (this.sample.length === 0) return documents;
    const { source } = this.sample[0];
    const present = [
      ...new Set(this.sample.flatMap(({ fields }) => (isObject(fields) ? Object.keys(fields) : []))),
    ].slice(0, 50);
    if (!this.hasTitle && !this.hasText) {
      throw new UserError(
        `${source}: no record has a title or text to search. Its fields are: ${present.join(', ')}. ` +
          'Name them in "catalog.title", "catalog.text" or "catalog.searchable" in the configuration.',
      );
    }
    const read = fieldsInUse(this.config).map((name) => looseName(name.split('.')[0]));
    const ignored = present.filter((name) => !read.includes(looseName(name)));
    if (ignored.length > 0 && !(this.hasTitle && this.hasText)) {
      const lacking = this.hasTitle ? 'text' : 'title';
      warnings.push(
        `${source}: no record has a ${lacking}, and these fields are ignored: ${ignored.join(', ')}. ` +
          `"catalog.${lacking}" in the configuration can name one.`,
      );
    }
    for (const name of this.unseen.keys()) {
      warnings.push(`${source}: no record has the configured field "${name}". ${suggest(name, present)}`);
    }
    return documents;
  }

  private release(): SearchDocument[] {
    const convert = recordConverter(this.config, this.sample, this.cells);
    this.convert = convert;
    return this.sample.map((record) => this.document(record, convert));
  }

  private document(record: SourceRecord, convert: (record: SourceRecord) => SearchDocument): SearchDocument {
    const document = convert(record);
    const earlier = this.ids.get(document.id);
    if (earlier !== undefined) {
      const here = [...this.ids.keys()].indexOf(document.id) >= this.firstId;
      const place = here ? `${record.unit} ${earlier}` : 'an earlier input';
      throw recordError(record, `duplicate id "${document.id}", which ${place} has too.`);
    }
    this.ids.set(document.id, record.position);
    for (const [name, read] of this.unseen) if (read(record.fields) !== undefined) this.unseen.delete(name);
    this.hasTitle ||= document.title !== '';
    this.hasText ||= Boolean(document.sections[0].text || document.fields?.some(([, text]) => text));
    return document;
  }
}
