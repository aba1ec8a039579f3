import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { Rounds } from '../rounds.ts';

const BINARY = `node_modules/@pagefind/${process.platform}-${process.arch}/bin/pagefind_extended`;
/** The first page of results in Pagefind's default interface. */
const RESULTS_SHOWN = 5;
const SETTLE_MS = 20;

/** The binary itself, without the Node process that `npx pagefind` puts around it. */
export const pagefindCommand = (site: string, out: string): string[] => [BINARY, '--site', site, '--output-path', out];

export interface PagefindVisit {
  /** Dependent fetches, of which `pagefind.js` is the first. */
  fetches: number;
  dataBytes: number;
  scriptBytes: number;
}

interface Instance {
  search(query: string): Promise<{ results: { data(): Promise<unknown> }[] }>;
}

/** Runs Pagefind's own browser script for a new visitor's first query, and counts what it fetches from `bundle`. */
export async function visitPagefind(bundle: string, query: string): Promise<PagefindVisit> {
  const read = (file: string): Buffer<ArrayBuffer> => readFileSync(join(bundle, file));
  const { createInstance } = await import(pathToFileURL(join(bundle, 'pagefind.js')).href);
  const rounds = new Rounds();
  let dataBytes = 0;
  const realFetch = globalThis.fetch;
  globalThis.fetch = async (url) => {
    await rounds.wait();
    const file = read(String(url).replace(/^.*\/bundle\/|\?.*$/g, ''));
    dataBytes += file.length;
    return new Response(file);
  };
  try {
    const showing = (createInstance({ basePath: '/bundle/' }) as Instance)
      .search(query)
      .then(({ results }) => Promise.all(results.slice(0, RESULTS_SHOWN).map((result) => result.data())));
    const fetches = 1 + (await rounds.count(showing, Infinity, () => setTimeout(SETTLE_MS)));
    const scriptBytes = gzipSync(read('pagefind.js')).length + gzipSync(read('pagefind-component-ui.js')).length;
    return { fetches, dataBytes, scriptBytes };
  } finally {
    globalThis.fetch = realFetch;
  }
}
