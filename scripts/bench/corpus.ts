import { createWriteStream, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { IndexAccess } from '../../src/search/search.ts';
import { memoryStore } from '../../src/search/store.ts';
import { openIndex } from '../build/index-folder.ts';
import { defaultConfig } from '../config/config.ts';
import type { Judgment } from '../evaluate/judgment.ts';
import { sample, seededRandom } from '../evaluate/random.ts';
import { readJudgments } from '../evaluate/read-judgments.ts';
import { readSources } from '../sources/read-sources.ts';
import { EDGE25, runCommand, type Usage } from './command.ts';
import { deriveQueries } from './derive-queries.ts';
import { type Page, toPage } from './peers/page.ts';
import { catalogQueries, generateRecords } from './records.ts';
import { SITES, siteFolder } from './sites.ts';

export const filesUnder = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

/** A built index's KV values, by key. */
export const readValues = (folder: string): Map<string, Uint8Array> =>
  new Map(filesUnder(folder).map((file) => [relative(folder, file), new Uint8Array(readFileSync(file))]));

/** Something to search. Its index is built by the CLI, once, when a measure first needs it. */
export abstract class Corpus {
  abstract readonly name: string;
  /** Holds all that is made from the corpus. */
  readonly folder: string;
  protected readonly mostQueries: number;
  private building: Promise<Usage> | undefined;

  constructor(folder: string, mostQueries: number) {
    this.folder = folder;
    this.mostQueries = mostQueries;
  }

  /** The inputs and flags for `edge25 build`. */
  abstract inputs(): Promise<string[]>;

  abstract queries(): Promise<string[]>;

  build(): Promise<Usage> {
    this.building ??= this.inputs().then((inputs) =>
      runCommand([...EDGE25, 'build', ...inputs, '--out', join(this.folder, 'index')]),
    );
    return this.building;
  }

  async indexFolder(): Promise<string> {
    await this.build();
    return join(this.folder, 'index');
  }

  async values(): Promise<Map<string, Uint8Array>> {
    return readValues(await this.indexFolder());
  }

  async open(): Promise<IndexAccess> {
    return openIndex(memoryStore(await this.values()), this.name);
  }
}

export class Site extends Corpus {
  readonly name: string;
  private readonly given: string;
  private judged: Judgment[] | undefined;

  constructor(given: string, folder: string, mostQueries: number) {
    super(folder, mostQueries);
    this.given = given;
    this.name = basename(resolve(given));
  }

  get source(): string {
    return siteFolder(this.given);
  }

  async inputs(): Promise<string[]> {
    return [this.source];
  }

  async pages(): Promise<Page[]> {
    const pages: Page[] = [];
    for await (const document of readSources([this.source], defaultConfig()).documents) {
      if (!document.copyOfPrevious) pages.push(toPage(document));
    }
    return pages;
  }

  /** Terms, prefixes and typos, in a seeded order. */
  async judgments(): Promise<Judgment[]> {
    const kept = join('scripts/bench/queries', this.given);
    this.judged ??= SITES.has(this.given) && existsSync(kept) ? readJudgments(kept) : deriveQueries(await this.pages());
    return sample(this.judged, this.mostQueries, seededRandom(25));
  }

  async queries(set?: string): Promise<string[]> {
    return (await this.judgments()).flatMap((judgment) => (!set || judgment.set === set ? [judgment.query] : []));
  }
}

export class Catalog extends Corpus {
  readonly name: string;
  readonly records: number;

  constructor(records: number, folder: string, mostQueries: number) {
    super(folder, mostQueries);
    this.records = records;
    this.name = `${records.toLocaleString('en')} records`;
  }

  private *lines(): Generator<string> {
    for (const record of generateRecords(this.records)) yield `${JSON.stringify(record)}\n`;
  }

  async inputs(): Promise<string[]> {
    const [file, config] = ['records.jsonl', 'config.json'].map((name) => join(this.folder, name));
    const catalog = { filterable: ['category', 'brand', 'price'], sortable: ['price'] };
    writeFileSync(config, JSON.stringify({ catalog }));
    if (!existsSync(file)) await pipeline(this.lines(), createWriteStream(file, { highWaterMark: 2 ** 20 }));
    return [file, '--config', config];
  }

  async queries(): Promise<string[]> {
    return catalogQueries(this.mostQueries);
  }
}
