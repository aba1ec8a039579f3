import { gzipSync } from 'node:zlib';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { axeViolations, describeInBrowser, newPage, startSite } from '../support/browser.ts';
import { startMiniflare } from '../support/workerd.ts';
import { indexOfFiles, named } from './index-of-files.ts';
import { MARKUP_TITLE, PAGES } from './site.ts';

let worker: Awaited<ReturnType<typeof startMiniflare>>;
let site: Awaited<ReturnType<typeof startSite>>;
let html = '';

beforeAll(async () => {
  const records = { 'shop.jsonl': '{"id":"1","title":"Copper kettle"}\n' };
  const [pages, shop] = await Promise.all([indexOfFiles(PAGES), indexOfFiles(records, 'shop.jsonl')]);
  worker = await startMiniflare([...pages, ...named('shop', shop)]);
  const policy = `default-src 'none'; script-src ${worker.url}; connect-src ${worker.url}; require-trusted-types-for 'script'`;
  site = await startSite((_, response) => {
    response
      .writeHead(200, { 'Content-Type': 'text/html; charset=utf-8', 'Content-Security-Policy': policy })
      .end(html);
  });
});
afterAll(async () => {
  site.stop();
  await worker.stop();
});

/** A page on the site's origin, under a strict Content-Security-Policy. */
async function visit(
  { box = '', root = 'lang="en"', head = '', type = 'module', path = '/some/page.html' } = {},
  options?: BrowserContextOptions,
) {
  html = `<!doctype html><html ${root}><title>Site</title><meta name="viewport" content="width=device-width">${head}
    <script type="${type}" src="${worker.url}/ui.js"></script>
    <main><h1>Site</h1><edge25-search ${box}></edge25-search><textarea aria-label="Notes"></textarea></main>`;
  const { page, problems } = await newPage(options);
  const queries: string[] = [];
  page.on('request', (request) => {
    const query = new URL(request.url()).searchParams.get('q');
    if (query !== null) queries.push(query);
  });
  await page.goto(site.url + path);
  const input = page.getByRole('combobox');
  const settled = () => page.locator('.panel:not([data-state=loading])').waitFor();
  const search = async (query: string) => {
    if (!(await input.isVisible())) await page.getByRole('button').click();
    await input.fill(query);
    await settled();
  };
  return { page, problems, queries, input, search, settled };
}

const pagesShown = (page: Page) =>
  page.locator('[role=listbox] [role=group]').evaluateAll((groups) => groups.map((group) => group.ariaLabel));
const statusOf = (page: Page) => page.locator('.message').innerText();

it('is served to any origin in at most 10 kB gzipped, and revalidates', async () => {
  const response = await fetch(`${worker.url}/ui.js`);
  expect(response.headers.get('Access-Control-Allow-Origin')).toBe('*');
  expect(gzipSync(await response.text()).length).toBeLessThanOrEqual(10_000);
  const headers = { 'If-None-Match': response.headers.get('ETag') ?? '' };
  expect((await fetch(`${worker.url}/ui.js`, { headers })).status).toBe(304);
});

describeInBrowser('the search box', () => {
  it.each(['module', 'text/javascript'])('goes from keys to an anchor of the site, as a %s script', async (type) => {
    const { page, problems, input, settled } = await visit({ type });
    await page.keyboard.press('Control+k');
    await page.keyboard.type('soft wat');
    await settled();
    expect(await page.locator('mark').allInnerTexts()).toEqual(
      ['Wat', 'soft', 'water'].map((word) => expect.stringContaining(word)),
    );
    await page.keyboard.press('ArrowDown');
    const active = page.getByRole('option', { selected: true });
    expect(await input.getAttribute('aria-activedescendant')).toBe(await active.getAttribute('id'));
    await page.keyboard.press('Enter');
    await page.waitForURL(`${site.url}/guide/brewing.html#water`);
    expect(problems).toEqual([]);
  });

  it('lists sections under their page, and wraps around', async () => {
    const { page, search } = await visit();
    await search('kettle');
    const links = await page
      .getByRole('group', { name: 'Brewing' })
      .getByRole('option')
      .evaluateAll((all) => all.map((a) => a.hash));
    expect(links.toSorted()).toEqual(['#steeping', '#water']);
    await page.keyboard.press('ArrowUp');
    await page.keyboard.press('Enter');
    await page.waitForURL(`**/brewing.html${links[1]}`);
  });

  it('opens on / but not from a text field, warms the Worker, and gives focus back', async () => {
    const { page, input, queries } = await visit();
    await page.getByLabel('Notes').press('/');
    expect(await input.isVisible()).toBe(false);
    await page.getByRole('button').press('/');
    expect(await input.inputValue()).toBe('');
    await expect.poll(() => queries).toEqual(['']);
    await page.keyboard.press('Escape');
    expect(await input.isVisible()).toBe(false);
    expect(await page.locator('button:focus').getAttribute('aria-label')).toBe('Search');
  });

  it("keeps typed keys from the site's own shortcuts", async () => {
    const { page, search, input } = await visit();
    await page.evaluate(() => document.addEventListener('keydown', (event) => event.preventDefault()));
    await search('');
    await page.keyboard.type('a/s');
    expect(await input.inputValue()).toBe('a/s');
  });

  it('spends one request on a burst of typing', async () => {
    const { page, search, queries, settled } = await visit();
    await search('');
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    for (const key of 'steeping') {
      await page.keyboard.press(key);
      await page.clock.runFor(70);
    }
    await page.clock.resume();
    await settled();
    expect(queries.filter(Boolean)).toEqual(['steeping']);
  });

  it('never shows a late reply over a newer one, and holds Enter for the reply to what was typed', async () => {
    const { page, search, input } = await visit();
    // Replies are held inside the page, where an abort cannot stop them.
    await page.evaluate(() => {
      const send = window.fetch;
      window.held = {};
      window.fetch = async (url) => {
        const reply = await (await send(url)).json();
        if (/gaiwan|welcome/.test(url)) await new Promise((go) => Object.assign(window.held, { [reply.query]: go }));
        return { ok: true, json: async () => reply };
      };
    });
    const release = async (query: string) => {
      await page.waitForFunction((key) => key in window.held, query);
      await page.evaluate((key) => window.held[key](), query);
    };
    await search('');
    await input.fill('welcome');
    expect(await statusOf(page)).toBe('Searching…');
    await search('callback ');
    await release('welcome');
    expect(await pagesShown(page)).toEqual(['Old API']);
    await input.fill('gaiwan');
    await page.keyboard.press('Enter');
    await release('gaiwan');
    await page.waitForURL('**/brewing.html#oolong');
  });

  it('waits for an IME to commit, and leaves its Enter alone', async () => {
    const { page, search, queries, settled } = await visit({ root: 'lang="ja"' });
    await search('お茶');
    const cdp = await page.context().newCDPSession(page);
    await page.keyboard.press('Control+a');
    await cdp.send('Input.imeSetComposition', { text: 'りょくちゃです', selectionStart: 7, selectionEnd: 7 });
    await cdp.send('Input.dispatchKeyEvent', { type: 'keyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
    await cdp.send('Input.insertText', { text: '緑茶' });
    await settled();
    expect(queries.filter(Boolean)).toEqual(['お茶', '緑茶']);
    expect(await page.locator('.snippet mark').allInnerTexts()).toEqual(['緑茶']);
  });

  it('keeps markup in titles, text and queries as text', async () => {
    const { page, search, problems } = await visit();
    await search('perilous');
    expect(await page.getByRole('option').innerText()).toContain(`${MARKUP_TITLE} › Tags ${MARKUP_TITLE}`);
    expect(await page.locator('.snippet').innerText()).toBe(`Perilous ${MARKUP_TITLE} <mark> &lt;`);
    await search('"<i>qqq $& (</i>"');
    expect(await statusOf(page)).toBe('No results for “"<i>qqq $& (</i>"”');
    expect(await page.locator('img, b, i').count()).toBe(0);
    expect(problems).toEqual([]);
  });

  it('makes no link of a javascript: URL', async () => {
    const { page, search } = await visit();
    const hits = [{ id: '1', title: 'Bad', url: ' Java\tScript:alert(1)', sections: [] }];
    await page.route('**/search?*', (route) => route.fulfill({ json: { query: 'bad', total: 1, hits } }));
    await search('bad');
    expect(await page.getByRole('option').getAttribute('href')).toBeNull();
  });

  it('shows the correction, an error with a way out, and more results', async () => {
    const { page, search, settled } = await visit();
    await search('stepeing ');
    expect(await statusOf(page)).toMatch(/Showing results for “steeping ?”/);
    await page.route('**/search?*', (route) => route.abort(), { times: 1 });
    await search('harvest');
    expect(await statusOf(page)).toContain('not available');
    expect(await pagesShown(page)).toEqual([]);
    for (const name of ['Try again', 'More results', 'More results']) {
      await page.getByRole('button', { name }).click();
      await settled();
    }
    expect(new Set(await pagesShown(page)).size).toBe(19);
    expect(await page.getByRole('button', { name: 'More results' }).count()).toBe(0);
  });

  it('filters by facets, with translated strings', async () => {
    const { page, search, settled } = await visit({
      box: `facets="colour" strings='{"colour":"Farbe","count":"{count} Treffer"}'`,
    });
    await search('harvest');
    await page.getByRole('group', { name: 'Farbe' }).getByRole('button', { name: 'green 5' }).press('Space');
    await settled();
    expect(await page.locator('.footer [role=status]').innerText()).toBe('5 Treffer');
    expect(await page.locator('button:focus').getAttribute('aria-pressed')).toBe('true');
  });

  const version = (name: string) => `<meta name="docsearch:version" content="${name}">`;
  it.each([
    ['its language', { root: 'lang="de-AT"' }, 'kettle', ['Wasserkocher']],
    ['all languages when the index lacks its own', { root: 'lang="fi"' }, 'kettle', ['Brewing', 'Wasserkocher']],
    ['all languages when asked', { box: 'everywhere' }, 'kettle', ['Brewing', 'Wasserkocher']],
    ['its version', { head: version('v1') }, 'infuse', ['Old API']],
    ['the version in its address', { path: '/v2/page.html' }, 'infuse', ['New API']],
    ['all versions when the index lacks its own', { head: version('v9') }, 'infuse', ['New API', 'Old API']],
    ['a named index that has neither key', { box: 'index="shop"', head: version('v1') }, 'kettle', ['Copper kettle']],
  ])('searches %s, in one request', async (_, setting, query, titles) => {
    const { page, search, queries } = await visit(setting);
    await search(query);
    expect((await pagesShown(page)).toSorted()).toEqual(titles);
    expect(queries.filter(Boolean)).toEqual([query]);
  });

  it('offers the other languages when its own has nothing', async () => {
    const { page, search, settled } = await visit({ root: 'lang="de"' });
    await search('gaiwan');
    await page.getByRole('button', { name: 'Search all languages and versions' }).click();
    await settled();
    expect(await pagesShown(page)).toEqual(['Brewing']);
  });

  it('lets a single-page site take over the navigation', async () => {
    const { page, search, input } = await visit();
    await page.evaluate(() =>
      document.addEventListener('edge25-select', (event) => {
        event.preventDefault();
        document.title = event.detail.href;
      }),
    );
    await search('gaiwan');
    await page.keyboard.press('Enter');
    expect(await page.title()).toBe(`${site.url}/guide/brewing.html#oolong`);
    expect(await input.isVisible()).toBe(false);
  });

  it("takes the page's theme over the system's", async () => {
    const { page } = await visit({}, { colorScheme: 'dark' });
    expect(await page.locator('.dark').count()).toBe(1);
    await page.evaluate(() => Object.assign(document.body.style, { background: 'white', color: 'oklch(0.2 0 0)' }));
    expect(await page.locator('.dark').count()).toBe(0);
    await page.evaluate(() => Object.assign(document.body.style, { background: 'black', color: '#ddd' }));
    expect(await page.locator('.dark').count()).toBe(1);
  });

  it.each([
    ['light', {}, {}],
    ['dark', {}, { colorScheme: 'dark' }],
    ['on a phone, right to left', { root: 'lang="ar" dir="rtl"' }, { viewport: { width: 360, height: 700 } }],
    ['inline', { box: 'inline facets="colour"' }, {}],
  ] as const)('passes axe-core in each state: %s', async (_, setting, options) => {
    const { page, search } = await visit({ box: 'facets="colour"', ...setting }, options);
    expect(await axeViolations(page)).toEqual([]);
    for (const query of ['', 'qqqqzzzz', 'harvset kettle']) {
      await search(query);
      await page.keyboard.press('ArrowDown');
      expect(await axeViolations(page)).toEqual([]);
    }
    const box = await page.locator('.panel').boundingBox();
    expect(box.x + box.width).toBeLessThanOrEqual(page.viewportSize().width);
  });
});
