import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { describeInBrowser } from '../support/browser.ts';
import { MARKUP_TITLE } from './site.ts';
import { pagesShown, site, statusOf, visit, worker } from './visit.ts';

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
    const press = (name: string) => page.getByRole('button', { name }).click().then(settled);
    await press('Try again');
    await page.route('**/search?*', (route) => route.abort(), { times: 1 });
    await press('More results');
    expect(await pagesShown(page)).toHaveLength(8);
    await press('Try again');
    await press('More results');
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

  it('offers the other languages when its own has nothing, for one search', async () => {
    const { page, search, settled } = await visit({ root: 'lang="de"' });
    await search('gaiwan');
    await page.getByRole('button', { name: 'Search all languages and versions' }).click();
    await settled();
    expect(await pagesShown(page)).toEqual(['Brewing']);
    await search('');
    await search('kettle');
    expect(await pagesShown(page)).toEqual(['Wasserkocher']);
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

  it('clears the inline form on Escape, and then leaves that key to the page', async () => {
    const { page, search, input } = await visit({ box: 'inline' });
    await page.evaluate(() => {
      const dialog = document.body.appendChild(document.createElement('dialog'));
      dialog.append(document.querySelector('edge25-search'));
      dialog.showModal();
    });
    await search('kettle');
    await page.keyboard.press('Escape');
    expect([await input.inputValue(), await pagesShown(page), await input.isVisible()]).toEqual(['', [], true]);
    await page.keyboard.press('Escape');
    expect(await input.isVisible()).toBe(false);
  });
});
