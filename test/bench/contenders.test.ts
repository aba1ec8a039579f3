import { join } from 'node:path';
import { expect, test } from 'vitest';
import { searchPath } from '../../scripts/bench/client.ts';
import { meteredIsolate } from '../../scripts/bench/metered-isolate.ts';
import { flexSearch } from '../../scripts/bench/peers/flexsearch.ts';
import { lunr } from '../../scripts/bench/peers/lunr.ts';
import { miniSearch, miniSearchValues } from '../../scripts/bench/peers/minisearch.ts';
import { orama } from '../../scripts/bench/peers/orama.ts';
import { Workerd } from '../../scripts/bench/workerd.ts';
import { buildInMemory } from '../../scripts/build/build-site.ts';
import { tempFolder } from '../support/folders.ts';

const pages = [
  { id: 'kettle', title: 'Kettle', headings: 'Descaling', text: 'It boils water.' },
  { id: 'toaster', title: 'Toaster', headings: 'Crumbs', text: 'It browns bread.' },
];
const folder = tempFolder({ 'pages.jsonl': pages.map((page) => JSON.stringify(page)).join('\n') });
const values = await buildInMemory([join(folder, 'pages.jsonl')], {});

test.each(Object.entries({ flexSearch, lunr, miniSearch, orama }))('%s is set up to match prefixes', (_, library) => {
  expect(library(pages)('toas')).toEqual(['toaster']);
});

test('each Worker finds the page in workerd, and an error is never timed', async () => {
  const workerd = await Workerd.start(['edge25', 'd1', 'minisearch']);
  try {
    await expect(workerd.clients[0].time([searchPath('toas')])).rejects.toThrow('503');
    await workerd.put([...values, ...miniSearchValues(pages)]);
    await workerd.clients[1].send({ path: '/load', body: pages });
    for (const client of workerd.clients) {
      expect(JSON.parse((await client.send(searchPath('toas'))).body).hits).toMatchObject([{ id: 'toaster' }]);
    }
  } finally {
    await workerd[Symbol.asyncDispose]();
  }
});

test('the meter counts the reads of a new isolate, and none for a repeated query', async () => {
  const isolate = meteredIsolate(values);
  const first = await isolate(searchPath('bread '));
  expect(first).toMatchObject({ rounds: 3, body: expect.stringContaining('toaster') });
  expect(await isolate(searchPath('bread '))).toMatchObject({ rounds: 0, keys: [], bytes: 0 });
});
