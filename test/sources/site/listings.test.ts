import { expect, test } from 'vitest';
import { article, html, readSite } from '../site.ts';

const NAMES = 'Fig Leek Plum Kale Pear Lime Date Okra Yam Bean Corn Rice'.split(' ');
const about = (name) => `${name} keeps for a week in a cool and dark place.`;
const each = (item) => NAMES.map(item).join('');
const pages = Object.fromEntries(NAMES.map((name) => [`${name}.html`, article(`${name} storage`, about(name))]));

test.each([
  ['a list of links', 'all.html', `<ul>${each((name) => `<li><a href="${name}.html">${name} storage</a>`)}</ul>`],
  [
    'teasers',
    'blog.html',
    each((name) => `<h2><a href="${name}.html">${name} storage</a></h2><p>Today. ${about(name)}</p>`),
  ],
  ['a reprint', 'print.html', each((name) => `<h2 id="${name}">${name} storage</h2><p>${about(name)}</p>`)],
  ["Javadoc's index", 'index-all.html', `<!-- javadoc -->${each((name) => `<p>${about(name)}</p>`)}`],
])('%s ranks below the pages that it points to', async (_, path, body) => {
  const site = await readSite({ ...pages, [path]: html(`<main><h1>Everything</h1>${body}</main>`) });
  expect(site.documents.filter(({ prior }) => prior < 1).map(({ id }) => id)).toEqual([path]);
  const { ids } = await site.index();
  expect(await ids('plum')).toEqual(['Plum.html', path]);
  expect(await ids('everything')).toEqual([path]);
});

test('a reprint is known also where pages open with an entry', async () => {
  const entry = (name, level) => `<h${level} id="${name}">store_${name}()</h${level}><p>${about(name)}</p>`;
  const { documents } = await readSite({
    ...Object.fromEntries(
      ['Fig', 'Date', 'Lime'].map((name) => [`${name}.html`, html(`<main><h1>${name}s</h1>${entry(name, 2)}</main>`)]),
    ),
    'all.html': html(
      `<main><h1>All</h1>${['Fig', 'Date', 'Lime'].map((name) => `<h2>${name}s</h2>${entry(name, 3)}`).join('')}</main>`,
    ),
  });
  expect(documents.filter(({ prior }) => prior < 1).map(({ id }) => id)).toEqual(['all.html']);
});

test('a short page with a line of cross-references is no listing', async () => {
  const { documents } = await readSite({
    'a.html': article('A', `Used by: ${each((name) => `<a href="${name}.html">${name}</a> `)}`),
  });
  expect(documents[0].prior).toBeUndefined();
});

test('a page is known by the text of links to it, but not by menus or page turns', async () => {
  const links =
    '<a href="../b/#x">larder</a> <a href="/docs/b/index.html?x">pantry</a> <a href="../b/">larder</a> <a href="../b/">Next</a>';
  const { byId } = await readSite({
    'a/index.html': article('A', `Put it away in the cool ${links}<nav><a href="../b/">Menu</a></nav>`),
    'b/index.html': article('B', 'b'),
  });
  expect([byId['a/index.html'].linkTexts, byId['b/index.html'].linkTexts]).toEqual([[], ['larder', 'pantry']]);
});
