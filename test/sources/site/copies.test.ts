import { expect, test } from 'vitest';
import { parseRequest } from '../../../src/search/parameters.ts';
import { article, html, readSite } from '../site.ts';

const ENGLISH = 'Put the kettle on the stove and wait until the water boils, then pour it over the leaves.';
const GERMAN = 'Stelle den Kessel (kettle) auf den Herd und warte, bis die Blätter gezogen haben.';

async function searcher(files) {
  const { ids } = await (await readSite(files)).index();
  return (parameters) => {
    const request = parseRequest(new URLSearchParams(parameters));
    return ids(request.query, request);
  };
}

test('versions give one hit, the newest, and a filter finds its own', async () => {
  const find = await searcher({
    '1.9/tea.html': article('Tea', `${ENGLISH} Samovar.`),
    '1.10/tea.html': article('Tea', ENGLISH),
    'next/tea.html': article('Tea', ENGLISH),
  });
  expect(await find('q=kettle')).toEqual(['1.10/tea.html']);
  expect(await find('q=kettle&filter=version:1.9')).toEqual(['1.9/tea.html']);
  expect(await find('q=samovar')).toEqual(['1.9/tea.html']);
});

test('the released copy wins over one that calls itself current and has the links', async () => {
  const stating = (version) =>
    article('Tea', ENGLISH, { head: `<meta name="docsearch:version" content="${version}">` });
  const find = await searcher({
    'docs/tea.html': stating('3.0'),
    'docs/next/tea.html': stating('current'),
    'news.html': article('News', 'We wrote of <a href="docs/next/tea.html">oolong</a>.'),
  });
  expect(await find('q=kettle')).toEqual(['docs/tea.html']);
  expect((await find('q=oolong')).sort()).toEqual(['docs/tea.html', 'news.html']);
});

test("a blog's month is no version", async () => {
  const { documents } = await readSite({
    '1/tea.html': article('Tea', ENGLISH),
    '2/tea.html': article('Tea', ENGLISH),
    'blog/2016/03/news.html': article('News', GERMAN),
  });
  expect(documents.map(({ filters }) => Object.fromEntries(filters).version)).toEqual(['2', '1', undefined]);
});

test('an untranslated page is a copy, and a translated one is not', async () => {
  const find = await searcher({
    'en-US/tea.html': article('Tea', ENGLISH),
    'da-DK/tea.html': article('Te', ENGLISH),
    'de-DE/tea.html': article('Tee', GERMAN),
  });
  expect((await find('q=kettle')).sort()).toEqual(['de-DE/tea.html', 'en-US/tea.html']);
  expect(await find('q=kettle&filter=lang:da-DK')).toEqual(['da-DK/tea.html']);
  expect(await find('q=kessels%20&filter=lang:de-DE')).toEqual(['de-DE/tea.html']);
});

test('the same page at two addresses gives one hit', async () => {
  const find = await searcher({ 'old/brew.html': article('Tea', ENGLISH), 'tea.html': article('Tea', ENGLISH) });
  expect(await find('q=kettle')).toEqual(['tea.html']);
});

test('release notes, numbered pages and pages with only a title stay apart', async () => {
  const { documents } = await readSite({
    'releases/1.0/index.html': article('Release 1.0', ENGLISH),
    'releases/1.1/index.html': article('Release 1.1', ENGLISH),
    'posts/1/index.html': article('Diary', ENGLISH),
    'posts/2/index.html': article('Diary', GERMAN),
    'fruit.html': html('<h1>Overview</h1>'),
    'roots.html': html('<h1>Overview</h1>'),
  });
  expect(documents.filter((page) => page.copyOfPrevious)).toEqual([]);
});

test.each([
  ['<html lang>', { 'de/a.html': article('A', 'a', { lang: 'pt_br' }) }, {}, 'pt-BR'],
  ['a locale folder', { 'docs/zh_CN/a.html': article('A', 'a') }, {}, 'zh-CN'],
  ['a folder among locales', { 'it/a.html': article('A', 'a'), 'fr/b.html': article('B', 'b') }, {}, 'it'],
  ['no folder that only looks like one', { 'hr/a.html': article('A', 'a') }, {}, ''],
  ['the configuration', { 'a.html': article('A', 'a') }, { language: 'sv' }, 'sv'],
])('takes the language from %s', async (_, files, settings, language) => {
  expect((await readSite(files, settings)).byId[Object.keys(files)[0]].language).toBe(language);
});

test('a locale folder with a region overrules the one language that a whole site declares', async () => {
  const { documents } = await readSite({
    'a.html': article('Cats', 'They sleep.', { lang: 'en' }),
    'it/b.html': article('Printers', 'They jam.', { lang: 'en' }),
    'translations/it_IT/c.html': article('Gatti', 'Dormono.', { lang: 'en' }),
  });
  expect(documents.map(({ language }) => language)).toEqual(['en', 'en', 'it-IT']);
  expect(documents[2].filters.map(([, value]) => value)).toEqual(['it-IT', 'en']);
});
