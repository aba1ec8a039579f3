import { expect, test } from 'vitest';
import { article, readSite } from '../site.ts';

const PATHS = ['a b/50% é#?.html', 'guide/index.html', 'guide/setup.html', 'index.html'];
const ODD = 'a%20b/50%25%20%C3%A9%23%3F';
const files = Object.fromEntries(PATHS.map((path, index) => [path, article(`Page ${index}`, 'Text.')]));

test.each([
  [{}, `/${ODD}.html /guide/ /guide/setup.html /`],
  [{ trailingSlash: false }, `/${ODD}.html /guide /guide/setup.html /`],
  [{ cleanUrls: true }, `/${ODD} /guide/ /guide/setup /`],
  [{ cleanUrls: true, trailingSlash: true }, `/${ODD}/ /guide/ /guide/setup/ /`],
  [{ baseUrl: '/m/', trailingSlash: false }, `/m/${ODD}.html /m/guide /m/guide/setup.html /m`],
  [
    { baseUrl: 'https://a.test/' },
    `https://a.test/${ODD}.html https://a.test/guide/ https://a.test/guide/setup.html https://a.test/`,
  ],
])('URLs with %j', async (settings, urls) => {
  expect((await readSite(files, settings)).documents.map(({ url }) => url).join(' ')).toBe(urls);
});

test.each([
  [undefined, 1],
  ['/other/', 1],
  ['https://b.test/manual/', 1],
  ['/manual/', 0],
  ['https://a.test/manual/', 0],
])('with the base %s, the sitemap gives %i warnings', async (baseUrl, count) => {
  const urls = ['', 'guide/', 'guide/setup'].map((route) => `<url><loc>https://a.test/manual/${route}</loc></url>`);
  const { warnings } = await readSite({ ...files, 'sitemap.xml': `<urlset>${urls.join('')}</urlset>` }, { baseUrl });
  expect(warnings).toEqual(Array(count).fill(expect.stringContaining('--base-url https://a.test/manual/')));
});
