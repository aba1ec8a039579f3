import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractPage } from '../../../scripts/sources/html/extract-page.ts';
import { HtmlSource } from '../../../scripts/sources/html/html-source.ts';
import { article, html, readPage, readSite, textOf } from '../site.ts';

const declaring = (charset, bytes) =>
  Buffer.concat([Buffer.from(`<meta charset="${charset}">\n<p>`), Buffer.from(bytes)]);

test.each([
  ['Shift_JIS', declaring('shift_jis', [0x93, 0xfa, 0x96, 0x7b]), '日本'],
  ['KOI8-R', declaring('koi8-r', [0xc4, 0xc1]), 'да'],
  ['a late declaration', Buffer.concat([Buffer.alloc(2000, ' '), declaring('koi8-r', [0xc4, 0xc1])]), 'да'],
  ['UTF-16', Buffer.from('\ufeff<p>pêche', 'utf16le'), 'pêche'],
  ['undeclared UTF-8', Buffer.from('<p>pêche'), 'pêche'],
  ['undeclared Windows-1252', Buffer.from('<p>pêche', 'latin1'), 'pêche'],
  ['a description that ends in "charset"', '<meta name="description" content="class: CharSet"><p>é', 'é'],
])('reads %s', async (_, bytes, text) => {
  const { documents, warnings } = await readSite({ 'a.html': bytes });
  expect([textOf(documents[0]), warnings]).toEqual([text, []]);
});

test('names the line of a byte that the declared encoding lacks', async () => {
  const { warnings } = await readSite({ 'a.html': declaring('utf-8', Buffer.from('pêche', 'latin1')) });
  expect(warnings).toEqual([expect.stringMatching(/a\.html, line 2: this is not valid UTF-8/)]);
});

test.each([
  ['<!-- note', 'comment'],
  ['<script>let a;', '<script>'],
  ['<title>Figs', '<title>'],
  ['<a href="a.html>', "attribute's quote"],
])('names the line of %s, which takes in the rest of the page', async (start, what) => {
  const { warnings } = await readSite({ 'a.html': `<p>Kept</p><!-- <p>old</p> -->\n${start}\n<p>Lost</p>` });
  expect(warnings).toEqual([expect.stringContaining(`a.html, line 2: this ${what} is never closed`)]);
});

test('indexes a letter under 400,000 marks', async () => {
  const { index } = await readSite({ 'a.html': article('A', `a${'\u0301\u0316'.repeat(200_000)} quince`) });
  expect(await (await index()).ids('quince')).toEqual(['a.html']);
});

test('refuses a binary file, a page over the limit and a folder with no pages', async () => {
  await expect(readSite({ 'a.html': article('A', 'a'), 'b.html': 'PK\n\0\0' })).rejects.toThrow(
    /b\.html, line 2: .*zero byte/,
  );
  await expect(readPage(Buffer.alloc(32 * 2 ** 20 + 1, 'a'))).rejects.toThrow(/page\.html is over the limit of 32 MB/);
  await expect(readSite({ 'a.css': '' })).rejects.toThrow(/no pages/);
  await expect(readSite({ '404.html': 'Lost' })).rejects.toThrow(/no pages.*1 \(404 page\)/);
});

test.each([
  '<div>',
  '<b>',
  '<ul><li>',
  '<dl><dt id="a">',
  '<h2 id="a">a',
  '<table><tr><td>',
  '<a href="#">',
  '</p></i>',
  'a',
  '&',
  '<nav></nav>',
  '<div class="sidebar">',
  '<details class="method-toggle">',
  '<!-- -->',
  '<p data-pagefind-meta="a">a',
  '<a name="a"></a><p>',
])('reads 40,000 times %s', async (piece) => {
  expect(
    textOf(await readPage(html(`${piece.repeat(40_000)} <h2 id="z">End</h2> quince`, { title: 'T' }))).slice(-6),
  ).toBe('quince');
});

test('refuses deep nesting when there are selectors to apply', async () => {
  const selectors = { content: ['p'], exclude: [], title: [] };
  await expect(readPage('<div>'.repeat(100_000), { selectors })).rejects.toThrow(
    /page\.html.*nested more than 2000 deep/,
  );
});

test('any tag soup gives tidy text', () => {
  const names = [
    'p',
    'div',
    'h1',
    'h2',
    'a',
    'b',
    'nav',
    'main',
    'dl',
    'dt',
    'li',
    'tr',
    'td',
    'pre',
    'span',
    'hr',
    'body',
    'details',
  ];
  const attributes = [
    '',
    ' id="a"',
    ' href="#a"',
    ' class="toc"',
    ' class="header"',
    ' data-pagefind-weight=2',
    ' data-pagefind-index-attrs=id',
    '/',
  ];
  const piece = fc.oneof(
    fc
      .tuple(fc.constantFrom('', '/'), fc.constantFrom(...names), fc.constantFrom(...attributes))
      .map((tag) => `<${tag.join('')}>`),
    fc.constantFrom('word', ' ', '\n', '&nbsp;', '<', '<!--', '"'),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), (pieces) => {
      for (const { text, heading, weights = [] } of extractPage(HtmlSource.of(pieces.join('')), 'a.html').sections ??
        []) {
        for (const value of [text, heading]) expect(value).toMatch(/^(\S+( \S+)*)?$/);
        for (const { start, end } of weights) expect(start < end && end <= text.length).toBe(true);
      }
    }),
    { numRuns: 2000 },
  );
});
