import { expect, test } from 'vitest';
import { article, html, readSite } from '../site.ts';

const NAMES = ['Figs', 'Leeks', 'Plums'];
const INTRO = 'Some words of introduction. '.repeat(20);

test.each([
  ['an h1', '% is great | Cookbook', '<h1>%</h1>'],
  ['a name after the title', '% — Cookbook 2.1 documentation', ''],
  ['a name before it', 'Cookbook: %', ''],
  ['a name after a colon', '%: Cookbook Manual', '<h2>%</h2>'],
  ['a name in brackets', '% (Cookbook (version 7.3))', ''],
  ["an h1 that is the site's name", '% - Cookbook', '<h1>Cookbook</h1><h2>%</h2>'],
  ['one window title for all', 'Cookbook', '<h2>%</h2>'],
  ['an h1 above the main content', 'Cookbook', '<h1>%</h1><main><h2>Uses</h2></main>'],
  ['several h1s', '%', '<h1>NAME</h1><h1>About %</h1><h1>More on %</h1>'],
  ['an h1 in mid-page', '%', `<p>${INTRO}</p><h1>2. Uses of %</h1>`],
  ['a full name in the only heading of its rank', '% etc. (Cookbook)', '<h3>%</h3><h4>Uses</h4>'],
])('finds the title with %s', async (_, title, body) => {
  const files = NAMES.map((name) => [`${name}.html`, html(`${body}<p>Of %.</p>`, { title }).replaceAll('%', name)]);
  expect((await readSite(Object.fromEntries(files))).documents.map((page) => page.title)).toEqual(NAMES);
});

test('keeps a dash that is part of a title, and falls back on the file name', async () => {
  const { documents } = await readSite({
    'a.html': html('a', { title: 'Salt - and why' }),
    'first-steps.html': '<p>b<h2>Later</h2>',
    'notes.html': html('c', { title: '&lt;no title&gt;' }),
  });
  expect(documents.map(({ title }) => title)).toEqual(['Salt - and why', 'First steps', 'Notes']);
});

test('takes the category from breadcrumbs, the sidebar or the folder', async () => {
  const crumbs = '<nav aria-label="Breadcrumb"><ol><li><a href="/">Home</a><li><a href="/x/">Soups</a><li>A</ol></nav>';
  const sidebar = '<nav><section><h2>Stews</h2><a href="/b" aria-current="page">B</a></section></nav>';
  const { byId } = await readSite({
    'a.html': html(`${crumbs}<main><h1>A</h1></main>`),
    'b.html': html(`${sidebar}<main><h1>B</h1></main>`),
    'c-api/index.html': article('The C interface', 'c'),
    'c-api/d.html': article('D', 'd'),
    'how-to/index.html': article('Introduction', 'i'),
    'how-to/e.html': article('E', 'e'),
    'f.html': html('<div class="navheader"><a accesskey="u" href="p.html" title="Pies">Up</a></div><h1>F</h1>'),
    'classes/g.html': html('<ul class="breadcrumb"><li><a href="g.html">G</a></ul><h1>Class G</h1>'),
  });
  const categories = ['a.html', 'b.html', 'c-api/d.html', 'how-to/e.html', 'f.html', 'classes/g.html'].map(
    (id) => byId[id].category,
  );
  expect(categories).toEqual(['Soups', 'Stews', 'The C interface', 'How to', 'Pies', 'Classes']);
});
