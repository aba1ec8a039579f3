import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { openIndex } from '../../scripts/build/index-folder.ts';
import { startWorker } from '../../scripts/dev/start-worker.ts';
import { parseRequest } from '../../src/search/parameters.ts';
import { RequestError } from '../../src/search/request.ts';
import { search } from '../../src/search/search.ts';
import { memoryStore } from '../../src/search/store.ts';
import { tempFolder, writeFiles } from '../support/folders.ts';
import { catalog, valuesOf, withRoundedScores, wordFor } from './fixtures.ts';

const values = await valuesOf(catalog(300, 500, 30));
const folder = tempFolder(Object.fromEntries(values));
const worker = await startWorker({ folder });
const reference = await openIndex(memoryStore(values), 'memory');
afterAll(() => worker.stop());

/** What the engine says in Node, over the undamaged index. */
async function rightAnswer(query: string) {
  try {
    const { response } = await search(reference, parseRequest(new URLSearchParams(query)));
    return {
      status: 200,
      body: withRoundedScores(JSON.stringify(response)),
    };
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    return { status: 400, body: JSON.stringify({ error: { code: error.code, message: error.message } }) };
  }
}

async function ask(query: string) {
  const response = await fetch(`${worker.url}/search?${query}`);
  return { status: response.status, body: withRoundedScores(await response.text()) };
}

test('a truncated, altered or missing value gives a clean error or the right answer', async () => {
  const query = `q=${wordFor(3)}+${wordFor(9)}x+${wordFor(20).slice(0, 3)}&facets=colour&filter=price:10..90`;
  const right = await rightAnswer(query);
  const seen = new Set<string>();
  const harm = fc.constantFrom('truncate', 'alter', 'remove', 'swap');
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...values.keys()),
      harm,
      fc.nat(),
      fc.integer({ min: 1, max: 255 }),
      async (key, how, place, bits) => {
        const whole = values.get(key) as Uint8Array;
        const at = place % whole.length;
        if (how === 'remove') rmSync(join(folder, key));
        if (how === 'truncate') writeFiles(folder, [[key, whole.subarray(0, at)]]);
        if (how === 'alter') writeFiles(folder, [[key, Uint8Array.from(whole).fill(whole[at] ^ bits, at, at + 1)]]);
        if (how === 'swap') writeFiles(folder, [[key, [...values.values()][place % values.size]]]);
        await worker.reset();
        const answer = await ask(query);
        writeFiles(folder, [[key, whole]]);
        if (answer.status === 503) seen.add(JSON.parse(answer.body).error.code);
        else expect(answer).toEqual(right);
        expect(await ask(query), 'once the value is mended').toEqual(right);
      },
    ),
    { numRuns: 120 },
  );
  expect([...seen]).toEqual(expect.arrayContaining(['value_missing', 'value_damaged']));
});

test('a generated query string gives a 400 or the right answer', async () => {
  const oneOf = (...texts: string[]) => fc.constantFrom(...texts);
  const token = fc.oneof(
    fc.nat(40).map(wordFor),
    // Long-assigned characters, since Node and workerd may know different versions of Unicode.
    fc.string({ unit: fc.nat(0x52f).map((code) => String.fromCharCode(code)), maxLength: 5 }).map(encodeURIComponent),
    oneOf(
      '+',
      '+',
      '%22',
      '%',
      '%ff',
      '%00',
      '%ED%A0%80',
      '__proto__',
      '%F0%9F%94%8D',
      'constructor',
      '-',
      '*',
      '%3Cb%3E',
      '%E6%97%A5%E6%9C%AC',
    ),
  );
  const text = fc.array(token, { maxLength: 8 }).map((tokens) => tokens.join(''));
  const valid = oneOf(
    ...[
      'limit=0',
      'limit=100',
      'offset=7',
      'match=all',
      'filter=colour:red',
      'filter=price:..50',
      'facets=colour,price',
    ],
    ...['sort=-price', 'boost=colour:blue:0', 'boost=price:5..9:3', 'ranking=bm25', 'ranking=tfidf', 'explain=true'],
    ...['snippets=false', 'k1=0', 'b=1', 'weight=title:0', 'weight=text:1000', `exclude=${wordFor(2)}`],
  );
  const prefix = oneOf(
    'limit=',
    'exclude=',
    'filter=',
    'filter=price:',
    'filter=colour:',
    'facets=',
    'sort=',
    'boost=',
    'weight=',
    '',
  );
  const wild = fc.tuple(prefix, text).map((pair) => pair.join(''));
  const statuses = new Set<number>();
  await fc.assert(
    fc.asyncProperty(text, fc.array(fc.oneof(valid, valid, valid, wild), { maxLength: 4 }), async (q, others) => {
      const query = [`q=${q}`, ...others].join('&');
      const answer = await ask(query);
      statuses.add(answer.status);
      expect(answer).toEqual(await rightAnswer(query));
      expect(answer.body).not.toContain('"score":null');
    }),
    { numRuns: 400 },
  );
  expect(statuses).toEqual(new Set([200, 400]));
});
