import { Hono } from 'hono';
import { describe, expect, it } from 'vitest';
import { build } from '../../scripts/library/build.ts';
import { createClient } from '../../src/ui/client.ts';
import { createApp } from '../../src/worker/library.ts';
import { fakeKv } from '../support/fake-kv.ts';
import { readFiles, tempFolder } from '../support/folders.ts';
import { named } from './index-of-files.ts';

const PRODUCTS = [
  { id: 'a', title: 'Steel kettle', price: 20, colour: 'grey' },
  { id: 'b', title: 'Copper kettle', price: 60, colour: 'red & gold' },
  { id: 'c', title: 'Clay kettle', price: 90, colour: 'red & gold' },
];
const config = { private: true, catalog: { filterable: ['price', 'colour'], sortable: ['price'] } };

describe('build', () => {
  it('writes to a folder what it would return', async () => {
    const out = tempFolder();
    expect(await build(PRODUCTS, { config, out })).toMatchObject({ pages: 3 });
    expect(readFiles(out)).toEqual((await build(PRODUCTS, { config })).values);
  });

  it('names a bad record or setting', async () => {
    await expect(build([PRODUCTS[0], { title: 'No id' }])).rejects.toThrow(/record 2/);
    await expect(build(PRODUCTS, { config: { privat: true } })).rejects.toThrow(/privat/);
  });
});

describe('the client, on a mounted app', () => {
  async function clientWith(token: string) {
    const env = {
      INDEX: fakeKv(new Map(named('shop', (await build(PRODUCTS, { config })).values))),
      EDGE25_TOKEN: 'key',
    };
    const app = new Hono().route('/api', createApp());
    return createClient({ endpoint: '/api/', index: 'shop', token, fetch: (url, init) => app.request(url, init, env) });
  }

  it('passes its options', async () => {
    const filter = ['colour:red & gold', 'price:10..'];
    const response = await (await clientWith('key')).search('kettle', {
      filter,
      sort: '-price',
      facets: ['colour'],
      limit: 1,
    });
    expect(response).toMatchObject({ total: 2, hits: [{ id: 'c' }], facets: { colour: { 'red & gold': 2 } } });
  });

  it("rejects with the Worker's error, or its own if something else answers", async () => {
    await expect((await clientWith('wrong')).search('kettle')).rejects.toMatchObject({
      status: 401,
      code: 'unauthorized',
    });
    const astray = createClient({ endpoint: '/', fetch: () => new Response('<html>') });
    await expect(astray.search('kettle')).rejects.toMatchObject({ name: 'SearchError', code: 'bad_reply' });
  });
});
