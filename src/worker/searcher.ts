import { LRUCache } from 'lru-cache';
import { IndexError } from '../format/errors.ts';
import { DEFAULT_INDEX } from '../format/keys.ts';
import type { Manifest } from '../format/manifest.ts';
import { checkLimits } from '../search/limits.ts';
import { createValueCache } from '../search/value-cache.ts';
import { admit, authorize } from './access.ts';
import { type Caches, EdgeSlot } from './edge-cache.ts';
import { HttpError } from './errors.ts';
import type { HeldIndex } from './held-index.ts';
import { type IndexInfo, indexInfo } from './index-info.ts';
import { Manifests, type Reading } from './manifests.ts';
import type { Answer, Question } from './question.ts';
import { VERSIONS } from './version.ts';
import { Visit, type WorkerContext } from './visit.ts';
import { searchWholeIndex } from './whole-index.ts';

export interface SearcherOptions {
  /** Milliseconds, as from `Date.now`. */
  now?: () => number;
  /** The runtime's Cache API by default, and none if false. */
  caches?: Caches | false;
}

type Found = Reading & { index: HeldIndex };

const MAX_ANSWER_BYTES = 8 * 2 ** 20;
const MAX_NAME_LENGTH = 128;

const editionOf = (manifest: Manifest): string => `${VERSIONS.version}-${manifest.frame.generation}`;

function noSuchIndex(name: string): HttpError {
  return name === DEFAULT_INDEX
    ? new HttpError(503, 'no_index', 'There is no index yet. Run "edge25 deploy" or "edge25 publish".')
    : new HttpError(404, 'unknown_index', 'The parameter "index" names no index. Run "edge25 deploy --name NAME".');
}

/** Runs searches for every route, and holds all the state of one isolate. */
export class Searcher {
  private readonly values = createValueCache();
  private readonly answers = new LRUCache<string, string>({
    maxSize: MAX_ANSWER_BYTES,
    maxEntrySize: MAX_ANSWER_BYTES / 16,
    sizeCalculation: (body, key) => 2 * (body.length + key.length),
  });
  private readonly manifests: Manifests;
  private readonly caches: Caches | undefined;

  constructor(options: SearcherOptions = {}) {
    this.manifests = new Manifests(options.now ?? (() => Date.now()));
    this.caches = (options.caches ?? (globalThis as { caches?: Caches }).caches) || undefined;
  }

  /** Whether an index has this name. Unlike the other methods, it believes a recent "no" without asking KV again. */
  async has(context: WorkerContext, name: string): Promise<boolean> {
    const visit = Visit.of(context);
    await admit(visit);
    if (name.length > MAX_NAME_LENGTH) return false;
    return (this.manifests.held(visit, name) ?? (await this.manifests.read(visit.reads, name))).index !== undefined;
  }

  /** The index as it stands, before any access check. */
  async peek(context: WorkerContext, name: string): Promise<HeldIndex> {
    const visit = Visit.of(context);
    await admit(visit);
    return (this.held(visit, name) ?? (await this.read(visit, name))).index;
  }

  async describe(context: WorkerContext, name: string): Promise<IndexInfo> {
    const { manifest } = await this.peek(context, name);
    await authorize(Visit.of(context), manifest.header);
    return indexInfo(name, manifest);
  }

  /** Answers from one whole index. A name that no index has is an `HttpError` with the code `unknown_index`. */
  async search(context: WorkerContext, question: Question): Promise<Answer> {
    const { index: name, request, rendering, cache = true } = question;
    const visit = Visit.of(context);
    checkLimits(request);
    await admit(visit);
    const key = cache ? rendering.key + JSON.stringify(request) : undefined;
    const held = this.held(visit, name);
    if (!held) {
      const slot = key === undefined ? undefined : EdgeSlot.find(this.caches, visit, name, key);
      return this.answer(visit, await this.read(visit, name), question, key, slot);
    }
    try {
      return await this.answer(visit, held, question, key);
    } catch (error) {
      if (!(error instanceof IndexError)) throw error;
      // A broken index may have been replaced since its manifest was read.
      const latest = await this.read(visit, name);
      if (latest.index === held.index) throw error;
      return this.answer(visit, latest, question, key);
    }
  }

  /** Without a `requestKey`, no cache of results is read or written. `earlySlot` is a lookup that is under way. */
  private async answer(
    visit: Visit,
    reading: Found,
    { index: name, request, rendering }: Question,
    requestKey: string | undefined,
    earlySlot?: EdgeSlot,
  ): Promise<Answer> {
    const { manifest, isPrevious } = reading.index;
    await authorize(visit, manifest.header);
    visit.usedPrevious ||= isPrevious;
    const compute = async (): Promise<[string, Manifest]> => {
      const found = await searchWholeIndex(visit, reading.index, this.values, request);
      return [rendering.render(found.result), found.manifest];
    };
    if (requestKey === undefined) {
      visit.cacheStatus = 'bypass';
      return { body: (await compute())[0] };
    }

    const edition = editionOf(manifest);
    const remember = (body: string, from = edition): Answer => {
      const key = from + requestKey;
      this.answers.set(key, body);
      return { body, reuse: { key, maxAge: this.manifests.secondsLeft(reading) } };
    };
    visit.cacheStatus = 'memory';
    const remembered = this.answers.get(edition + requestKey);
    if (remembered !== undefined) return remember(remembered);

    const slot = manifest.header.private
      ? undefined
      : (earlySlot ?? EdgeSlot.find(this.caches, visit, name, requestKey));
    const entry = await slot?.entry;
    visit.cacheStatus = entry?.edition === edition ? 'edge' : 'miss';
    if (entry?.edition === edition) return remember(entry.body);

    const [body, answeredBy] = await compute();
    if (slot && answeredBy === manifest) visit.inBackground(slot.save(edition, body));
    return remember(body, editionOf(answeredBy));
  }

  private held(visit: Visit, name: string): Found | undefined {
    const reading = this.manifests.held(visit, name);
    return reading?.index && (reading as Found);
  }

  private async read(visit: Visit, name: string): Promise<Found> {
    const reading = name.length > MAX_NAME_LENGTH ? undefined : await this.manifests.read(visit.reads, name);
    if (!reading?.index) throw noSuchIndex(name);
    return reading as Found;
  }
}
