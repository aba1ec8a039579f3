import { symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { axeViolations, describeInBrowser, newPage } from '../support/browser.ts';
import { startDev } from '../support/cli.ts';
import { tempFolder } from '../support/folders.ts';
import { MARKUP_TITLE, PAGES } from './site.ts';

let dev: Awaited<ReturnType<typeof startDev>>;

beforeAll(async () => {
  const site = tempFolder({ ...PAGES, 'style.css': 'a{}', '.env': 'secret', 'a b/index.html': '<p>Spaced out</p>' });
  symlinkSync(join(tempFolder({ 'outside.txt': 'secret' }), 'outside.txt'), join(site, 'link.txt'));
  dev = await startDev([site, '--base-url', 'https://tea.example/docs/']);
});
afterAll(() => dev.stop());

async function devOver(files: Record<string, string>) {
  const started = await startDev(['.'], { cwd: tempFolder(files) });
  onTestFinished(() => started.stop());
  return started;
}

/** Sends the path as it is written, which fetch would tidy. */
const statusOf = (path: string, headers = {}) =>
  new Promise((resolve) => request(dev.url, { path, headers }, (reply) => resolve(reply.resume().statusCode)).end());

describe("the user's pages", () => {
  it.each([
    ['/docs/guide/brewing.html', 200],
    ['/docs/guide/brewing', 200],
    ['/docs/a%20b/', 200],
    ['/docs/', 200],
    ['/docs/style.css', 200],
    ['/guide/brewing.html', 404],
    ['/docs/.env', 404],
    ['/docs/link.txt', 404],
    ['/docs/%00%', 404],
    ['/_edge25/..%2Fcli.js', 404],
  ])('answers %s with %i', async (path, status) => {
    expect(await statusOf(path)).toBe(status);
  });

  it('are not served under the name of another site', async () => {
    expect(await statusOf('/docs/', { Host: 'other.example' })).toBe(403);
  });

  it('are rendered from Markdown at the URLs of their hits, and nothing else of the tree is served', async () => {
    const { url } = await devOver({
      'notes/tea.md': '# Tea\n\n## Hot water\n\nBoil the kettle.\n',
      'draft.md': '---\ndraft: true\n---\n# Draft\n',
      'keys.json': '{}',
    });
    const { hits } = await (await fetch(`${url}/search?q=kettle`)).json();
    const [path, anchor] = hits[0].sections[0].url.split('#');
    expect(await (await fetch(url + path)).text()).toContain(`id="${anchor}"`);
    for (const other of ['/draft.md', '/draft', '/keys.json']) expect((await fetch(url + other)).status).toBe(404);
  });
});

describeInBrowser('the playground', () => {
  it('draws scores that add up, follows its controls, and opens the local page', async () => {
    const { page, problems } = await newPage();
    await page.goto(dev.link);
    await page.getByLabel('Query').fill('steeping');
    const score = page.locator('#hits .heading b').first();
    const before = Number(await score.innerText());
    expect(await page.locator('#summary').innerText()).toMatch(/KV rounds [1-9].*bytes [1-9]/s);
    const shares = await page
      .locator('#hits > li:first-child .bar')
      .evaluateAll((bars) => bars.map((bar) => Number.parseFloat(bar.style.width)));
    expect(shares.reduce((sum, share) => sum + share)).toBeCloseTo(100);

    await page.getByRole('slider', { name: 'headings' }).fill('3');
    await expect.poll(async () => Number(await score.innerText()), { timeout: 20_000 }).toBeGreaterThan(before);
    expect(JSON.parse(await page.locator('#config').innerText())).toEqual({
      ranking: { fields: { headings: { weight: 3 } } },
    });
    expect(await axeViolations(page)).toEqual([]);

    await page.getByRole('link', { name: 'Brewing' }).click();
    await page.waitForURL(`${dev.url}/docs/guide/brewing.html#steeping`);
    await page.getByRole('heading', { name: 'Steeping' }).waitFor();
    expect(problems).toEqual([]);
  });

  it("opens a page that has the name of one of the Worker's routes", async () => {
    const { link } = await devOver({ 'search.md': '# Finding\n\nLook for tea.\n' });
    const { page } = await newPage();
    await page.goto(`${link}?q=tea`);
    await page.getByRole('link', { name: 'Finding' }).click();
    await expect.poll(() => page.title(), { timeout: 20_000 }).toBe('Finding');
  });

  it('keeps markup as text', async () => {
    const { page } = await newPage();
    await page.goto(`${dev.url}/?q=perilous`);
    expect(await page.locator('.heading a').innerText()).toBe(MARKUP_TITLE);
    expect(await page.locator('img').count()).toBe(0);
  });

  it("opens a private site's home page, for the holder of the token alone", async () => {
    const { url, link } = await devOver({
      'index.html': PAGES['index.html'],
      'edge25.config.json': '{"private":true}',
    });
    expect((await fetch(`${url}/index.html`)).status).toBe(401);
    const { page } = await newPage();
    await page.goto(link);
    await page.getByLabel('Query').fill('welcome');
    await page.getByRole('link', { name: 'Home' }).click();
    await page.waitForURL('**/?home');
    expect(await page.locator('main').innerText()).toContain('tea house');
  });
});
