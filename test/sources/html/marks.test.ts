import { expect, test } from 'vitest';
import { article, html, readPage, readSite, textOf } from '../site.ts';

test.each(['pagefind', 'search'])('data-%s-body chooses the text, and the pages', async (name) => {
  const { documents, leftOut } = await readSite({
    'a.html': html(
      `<h1>Outside</h1><main>No</main><p data-${name}-body>One</p><nav><p data-${name}-body>Two</p></nav>`,
    ),
    'b.html': article('B', 'Unmarked'),
  });
  expect(documents.map((page) => [page.title, textOf(page)])).toEqual([['Outside', 'One Two']]);
  expect(leftOut).toEqual({ 'b.html': 'no data-pagefind-body, which other pages have' });
});

test('ignore drops the text, and with "all" the marks too', async () => {
  const page = await readPage(
    html(`<p>Kept</p><p data-pagefind-ignore><b data-pagefind-filter="a">one</b></p>
      <p data-pagefind-ignore="all"><b data-pagefind-filter="b">two</b></p>`),
  );
  expect(textOf(page)).toBe('Kept');
  expect(page.filters).toEqual([
    ['a', 'one'],
    ['lang', 'en'],
  ]);
});

test('meta comes from text, attributes and literals, and is searchable', async () => {
  const head =
    '<meta content="Stated" data-pagefind-meta="title[content]"><meta data-pagefind-default-meta="cook:nobody">';
  const body = `<h1>Heading</h1><footer><i data-pagefind-meta="cook, url:/else where/">Marzipan</i></footer>
    <img src="a.png" data-pagefind-meta="image[src], note:one, two"><i data-pagefind-meta="__proto__:x"></i>`;
  const site = await readSite({ 'a.html': html(body, { head }) });
  expect(site.documents[0]).toMatchObject({ title: 'Stated', url: '/else%20where/' });
  expect(Object.entries(site.documents[0].meta)).toEqual([
    ['cook', 'Marzipan'],
    ['image', 'a.png'],
    ['note', 'one, two'],
    ['__proto__', 'x'],
  ]);
  expect(await (await site.index()).ids('marzipan')).toEqual(['a.html']);
});

test('refuses a stated URL that is a script', async () => {
  await expect(readPage(html('<p data-pagefind-meta="url:javascript:go()">a</p>'))).rejects.toThrow(
    /page\.html.*javascript:/,
  );
});

test('a sort key is numeric only if all its values are', async () => {
  const page = (size, code) =>
    html(`<p data-pagefind-sort="size">${size}</p><p data-pagefind-sort="code:${code}"></p>`);
  const { documents } = await readSite({ 'a.html': page(10, 7), 'b.html': page(9.5, 'x') });
  expect(documents.map(({ sorts }) => Object.fromEntries(sorts))).toEqual([
    { size: 10, code: '7' },
    { size: 9.5, code: 'x' },
  ]);
});

test('weights, indexed attributes and named sections', async () => {
  const { sections } = await readPage(
    html(`<p data-pagefind-weight="3">up <b data-pagefind-weight="0">down</b></p>
      <div id="pic" data-pagefind-title="Picture"><img alt="a fig" data-pagefind-index-attrs="alt"></div>`),
  );
  expect(sections).toMatchObject([
    {
      text: 'up down',
      weights: [
        { start: 0, end: 2, weight: 3 },
        { start: 3, end: 7, weight: 0 },
      ],
    },
    { anchor: 'pic', heading: 'Picture', text: 'a fig' },
  ]);
});

test("DocSearch's meta tags are filters", async () => {
  const head =
    '<meta name="docsearch:version" content="2.0, latest"><meta name="docsearch:docusaurus_tag" content="default">';
  const { filters } = await readPage(article('A', 'a', { head, lang: 'en-us' }));
  expect(filters).toEqual([
    ['version', '2.0'],
    ['version', 'latest'],
    ['docusaurus_tag', 'default'],
    ['lang', 'en-US'],
  ]);
});

test('selectors choose the content, what to drop, and the title', async () => {
  const selectors = { content: ['aside > .text'], exclude: ['.text p:last-child'], title: ['[data-name]'] };
  const body =
    '<main><h1>No</h1><span data-name>Name</span></main><aside><div class="text"><p>Yes<p>Advert</div></aside>';
  const page = await readPage(html(body), { selectors });
  expect([page.title, textOf(page)]).toEqual(['Name', 'Yes']);
});

test('warns of a kind of selector that matches nothing in the site', async () => {
  const selectors = { content: ['.txet'], exclude: ['.advert'], title: [] };
  const files = { 'a.html': html('<p class="text">Pêche 桃<p class="advert">Buy'), 'b.html': article('B', 'b') };
  const { documents, warnings } = await readSite(files, { selectors });
  expect(textOf(documents[0])).toBe('Pêche 桃');
  expect(warnings).toEqual([expect.stringContaining('"selectors.content" matches nothing')]);
});
