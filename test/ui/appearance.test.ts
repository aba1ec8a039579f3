import { expect, it } from 'vitest';
import { axeViolations, describeInBrowser } from '../support/browser.ts';
import { visit } from './visit.ts';

describeInBrowser("the search box's appearance", () => {
  it('follows a page that fades to another theme', async () => {
    const { page } = await visit();
    await page.evaluate(() => Object.assign(document.body.style, { background: 'white', color: 'black' }));
    await page.evaluate(() => Object.assign(document.body.style, { transition: 'color 0.1s', color: 'white' }));
    await expect.poll(() => page.locator('.dark').count(), { timeout: 20_000 }).toBe(1);
  });

  it("keeps a section's name in view in a sidebar, beside a long category and parent", async () => {
    const { page, search } = await visit({ box: 'inline' });
    const long = 'A name that goes on and on. '.repeat(8);
    const sections = [
      { url: '/#a', title: 'First' },
      { url: '/#b', title: 'Second', trail: [long] },
    ];
    const hits = [{ id: '1', title: 'A page with a title of some length', url: '/', category: long, sections }];
    await page.route('**/search?*', (route) => route.fulfill({ json: { query: 'first second', total: 1, hits } }));
    await page.locator('edge25-search').evaluate((box) => Object.assign(box.style, { width: '280px' }));
    await search('first second');
    const overflows = await page
      .locator('.title, .footer')
      .evaluateAll((all) =>
        all.map((part) => part.scrollHeight > part.clientHeight || part.scrollWidth > part.clientWidth),
      );
    expect(overflows).toEqual([false, false, false]);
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
