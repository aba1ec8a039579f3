// Importing this starts the Worker and a site for the tests of one file.
import type { BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';
import { newPage, startSite } from '../support/browser.ts';
import { startMiniflare } from '../support/workerd.ts';
import { indexOfFiles, named } from './index-of-files.ts';
import { PAGES } from './site.ts';

export let worker: Awaited<ReturnType<typeof startMiniflare>>;
export let site: Awaited<ReturnType<typeof startSite>>;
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
export async function visit(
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

export const pagesShown = (page: Page) =>
  page.locator('[role=listbox] [role=group]').evaluateAll((groups) => groups.map((group) => group.ariaLabel));
export const statusOf = (page: Page) => page.locator('.message').innerText();
