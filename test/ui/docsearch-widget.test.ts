import { afterAll, beforeAll, expect, it } from 'vitest';
import { describeInBrowser, newPage, packageFile, startSite } from '../support/browser.ts';
import { recipeFiles } from '../support/recipes.ts';
import { startMiniflare } from '../support/workerd.ts';
import { indexOfFiles } from './index-of-files.ts';
import { MARKUP_TITLE, PAGES } from './site.ts';

describeInBrowser('the stock DocSearch widget', () => {
  let worker: Awaited<ReturnType<typeof startMiniflare>>;
  let site: Awaited<ReturnType<typeof startSite>>;

  beforeAll(async () => {
    worker = await startMiniflare(await indexOfFiles(PAGES));
    const html = `<!doctype html><meta charset="utf-8"><style>${packageFile('@docsearch/css/dist/style.css')}</style>
      <div id="docsearch"></div><script src="/widget.js"></script>
      <script>${recipeFiles('With @docsearch/js', worker.url)['search.js']}</script>`;
    const widget = packageFile('@docsearch/js/dist/umd/index.js');
    site = await startSite(({ url }, response) => response.end(url === '/widget.js' ? widget : html));
  });
  afterAll(async () => {
    site.stop();
    await worker.stop();
  });

  async function search(query: string) {
    const { page, problems } = await newPage();
    await page.goto(site.url);
    await page.click('.DocSearch-Button');
    await page.fill('.DocSearch-Input', query);
    await page.locator('.DocSearch-Hit mark').first().waitFor();
    return { page, problems };
  }

  it('shows our results, and goes to their anchors', async () => {
    const { page, problems } = await search('gaiwan');
    expect(await page.locator('.DocSearch-Hit').innerText()).toMatch(/use a gaiwan.*Brewing.*Steeping.*Oolong/s);
    await page.keyboard.press('Enter');
    await page.waitForURL(`${site.url}/guide/brewing.html#oolong`);
    expect(problems).toEqual([]);
  });

  it('keeps markup as text, in results and in recent searches', async () => {
    const { page } = await search('perilous tags');
    const title = page.locator('.DocSearch-Hit-title').first();
    expect(await title.textContent()).toBe(`Tags ${MARKUP_TITLE}`);
    await page.keyboard.press('Enter');
    await page.waitForURL('**/markup.html#tags');
    await page.click('.DocSearch-Button');
    expect(await title.textContent()).toBe(`Tags ${MARKUP_TITLE}`);
    expect(await page.locator('img').count()).toBe(0);
  });
});
