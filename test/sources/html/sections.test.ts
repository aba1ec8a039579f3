import { expect, test } from 'vitest';
import { html, readPage, readSite } from '../site.ts';

const sectionsOf = async (body) => (await readPage(html(`<main><h1>Title</h1><p>Lead.</p>${body}</main>`))).sections;

test.each([
  ['on the heading', '<h2 id="x">Head</h2>'],
  ['inside it', '<h2><a name="x"></a>Head</h2>'],
  ['on a span inside it', '<h2><span id="x">Head</span></h2>'],
  ['just before it', '<a id="x"></a>\n<h2>Head</h2>'],
  ['in a paragraph before it', '<p><a name="x"></a></p><h2>Head</h2>'],
  ['on a wrapper', '<section id="x"><div class="titlepage"><h2>Head</h2></div>'],
  [
    'named by the permalink',
    '<section id="x"><span id="old"></span><h2>Head<a class="headerlink" href="#x">¶</a></h2>',
  ],
  ['on the permalink', '<h2>Head <a href="#x" id="x">#</a></h2>'],
  ['on a heading that links to itself', '<h2 id="x"><a class="header" href="#x">Head</a></h2>'],
  ['beside a zero-width permalink', '<h2 id="x">Head <a class="header-anchor" href="#x">&ZeroWidthSpace;</a></h2>'],
  ['on an API entry', '<dl><dt id="x">Head</dt><dd>'],
  ['just before an API entry', '<dl><a name="x"></a><dt><b>Head</b></dt><dd>'],
  ['on a Texinfo entry', '<dl><dt id="x"><span class="category">: </span><strong>Head</strong></dt><dd>'],
  ['before a line in bold', '<a name="x"></a><p><b>Head</b></p>'],
])('finds an anchor %s', async (_, markup) => {
  expect((await sectionsOf(`${markup}<p>Body.</p>`)).slice(1)).toEqual([
    { anchor: 'x', heading: 'Head', trail: [], text: 'Body.' },
  ]);
});

test('gives each section its trail, and a heading with no anchor the one above it', async () => {
  const sections = await sectionsOf(
    '<h2 id="a">A</h2><h3>B</h3><dl><dt id="c">C<dd><dl><dt id="d">D<dd>d</dl></dl><p>b</p><h2 id="é f">E</h2>',
  );
  expect(sections.map(({ anchor, heading, trail, text }) => [anchor, [...trail, heading].join('>'), text])).toEqual([
    ['', '', 'Lead.'],
    ['a', 'A', ''],
    ['a', 'A>B', 'b'],
    ['c', 'A>B>C', ''],
    ['d', 'A>B>C>D', 'd'],
    ['%C3%A9%20f', 'E', ''],
  ]);
});

test('index markers start no section', async () => {
  const sections = await sectionsOf(
    '<dl><dt><span id="index-2"></span>a<dd>b</dd><a id="id-1" class="indexterm"></a><dt>c</dl>',
  );
  expect(sections.map(({ text }) => text)).toEqual(['Lead. a b c']);
});

test('the last section of a huge page is found', async () => {
  const body = Array.from({ length: 5000 }, (_, i) => `<h2 id="s${i}">Item</h2><p>Plain words.</p>`).join('');
  const site = await readSite({ 'a.html': html(`<main>${body}<h2 id="last">End</h2><p>Quince.</p></main>`) });
  const { hits } = await (await site.index()).ask('quince');
  expect(hits[0].sections[0].url).toBe('/a.html#last');
});
