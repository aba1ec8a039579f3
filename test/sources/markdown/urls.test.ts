import { expect, test } from 'vitest';
import { readInput } from '../read-input.ts';

/** Each page is its path, its URL or null if it is no page, and any front matter. */
type Pages = [string, string | null, string?][];

async function expectUrls(settings: Record<string, string>, pages: Pages, config = {}) {
  const files = pages.map(([path, , matter]) => [path, `${matter ? `---\n${matter}\n---\n` : ''}About ${path}`]);
  const { documents } = await readInput({ ...settings, ...Object.fromEntries(files) }, config);
  expect(Object.fromEntries(documents.map(({ id, url }) => [id, url]))).toEqual(
    Object.fromEntries(pages.filter(([, url]) => url).map(([path, url]) => [path, url])),
  );
}

test('a plain tree', () =>
  expectUrls({}, [
    ['index.md', '/'],
    ['README.md', '/README'],
    ['guide/README.md', '/guide/'],
    ['guide/Café #1.mdx', '/guide/Caf%C3%A9%20%231'],
    ['guide/a.md', '/guide/other', 'slug: other'],
    ['guide/b.md', '/top', 'slug: /top'],
    ['guide/c.md', '/guide/named', 'id: named'],
    ['guide/d.md', '/fixed/place/', 'permalink: /fixed/place/'],
    ['guide/e.md', '/elsewhere.test/x', 'permalink: //elsewhere.test/x'],
    ['guide/f.md', '/javascript:alert(1)', 'permalink: "javascript:alert(1)"'],
    ['404.md', null],
  ]));

test('VitePress', () =>
  expectUrls(
    {
      'docs/.vitepress/config.ts':
        "export default {\n  base: '/tool/',\n  // cleanUrls: true,\n  rewrites: { 'en/:rest*': ':rest*' },\n}",
    },
    [
      ['docs/en/index.md', '/tool/'],
      ['docs/en/a.md', '/tool/a.html', 'slug: ignored'],
      ['docs/fr/README.md', '/tool/fr/README.html'],
      ['docs/[pkg].md', null],
      ['README.md', null],
    ],
  ));

test("our configuration overrides the generator's", () =>
  expectUrls({ '.vitepress/config.js': "export default { base: '/tool/' }" }, [['a.md', 'https://example.com/a']], {
    baseUrl: 'https://example.com',
    cleanUrls: true,
  }));

test('Docusaurus', () =>
  expectUrls({ 'docusaurus.config.js': "export default { baseUrl: '/' }", 'versions.json': '["2.0", "1.0"]' }, [
    ['docs/01-basics/02-setup.md', '/docs/next/basics/setup'],
    ['docs/api/api.md', '/docs/next/api/'],
    ['docs/api/x.md', '/docs/next/api/named', 'id: named'],
    ['docs/api/y.md', '/docs/next/', 'slug: /'],
    ['docs/1.2-notes.md', '/docs/next/1.2-notes'],
    ['docs/_part.mdx', null],
    ['versioned_docs/version-2.0/a.md', '/docs/a'],
    ['versioned_docs/version-1.0/a.md', '/docs/1.0/a'],
    ['i18n/fr/docusaurus-plugin-content-docs/version-2.0/a.md', '/fr/docs/a'],
    ['blog/2024-03-05-hello/index.md', '/blog/2024/03/05/hello'],
    ['blog/news/2024-03-06-bye.md', '/blog/2024/03/06/news/bye'],
    ['src/pages/about.md', '/about'],
    ['src/pages/01-team/01-team.md', '/01-team/01-team', 'id: unused'],
    ['community/team.md', '/community/team'],
    ['README.md', null],
  ]));

test('a project in a folder of its own, with its docs beside it', () =>
  expectUrls({ 'website/docusaurus.config.js': "presets: [['classic', { docs: { path: '../docs' } }]]" }, [
    ['docs/a.md', '/docs/a'],
    ['website/blog/b.md', '/blog/b'],
    ['packages/one/README.md', null],
    ['packages/two/README.md', null],
  ]));

test('a project that serves few of the pages does not decide for them', () =>
  expectUrls({ 'website/astro.config.mjs': '' }, [
    ['docs/a.md', '/docs/a'],
    ['website/notes.md', '/website/notes'],
  ]));

test('a folder of Docusaurus pages', () =>
  expectUrls({}, [
    ['01-a.md', '/a', 'sidebar_position: 1'],
    ['b.md', '/kept/', 'permalink: /kept/'],
  ]));

test('Starlight', () =>
  expectUrls({ 'astro.config.mjs': '' }, [
    ['src/content/docs/index.mdx', '/'],
    ['src/content/docs/Guides/First Steps v1.2.md', '/guides/first-steps-v12/'],
    ['src/content/docs/guides/a.md', '/moved/', 'slug: moved'],
    ['README.md', null],
  ]));

test('Hugo', () =>
  expectUrls({ 'hugo.toml': 'baseURL = "https://example.com/site/"' }, [
    ['content/_index.md', '/site/'],
    ['content/posts/My Post.md', '/site/posts/my-post/'],
    ['content/posts/a.de.md', '/site/de/posts/a/'],
    ['content/posts/trip/index.md', '/site/posts/journey/', 'slug: journey'],
    ['content/posts/trip/notes.md', null],
    ['content/b.md', '/site/x/y/', 'url: /x/y'],
    ['archetypes/default.md', null, 'title: {{ .Name }}: {{'],
  ]));

test('Jekyll', async () => {
  await expectUrls({ '_config.yml': 'baseurl: /blog # the path' }, [
    ['about.md', '/blog/about.html'],
    ['a.md', '/blog/team/', 'permalink: /team/'],
    ['_posts/2024-3-5-hello.md', '/blog/news/tech/2024/03/05/hello.html', 'categories: [News, tech]'],
    ['_docs/setup.md', null],
    ['_drafts/soon.md', null],
    ['_includes/part.md', null],
  ]);
  await expectUrls({ '_config.yml': 'permalink: /:year/:title/' }, [
    ['about.md', '/about/'],
    ['_posts/2024-03-05-hello.md', '/2024/hello/'],
  ]);
});

test("Jekyll's collections, exclusions and slugs", async () => {
  const settings = `permalink: /:title/
collections:
  docs:
    output: true
  recipes: { output: true, permalink: /cook/:name/ }
  staff:
exclude: [notes/]`;
  await expectUrls({ '_config.yml': settings }, [
    ['_docs/sub/index.md', '/docs/sub/index/'],
    ['_recipes/Apple Pie.md', '/cook/apple-pie/'],
    ['_staff/ann.md', null],
    ['notes/a.md', null],
    ['_posts/2024-03-05-a.md', '/Why-Not/', 'slug: Why Not?'],
  ]);
  await expectUrls({}, [['_docs/setup.md', '/docs/setup.html']], { generator: 'jekyll' });
  await expect(expectUrls({ '_config.yml': '# Note\na: b: c' }, [['a.md', null]])).rejects.toThrow(
    /_config.yml is not valid YAML .*line 2/,
  );
});

test('MkDocs', async () => {
  await expectUrls({ 'mkdocs.yml': 'site_url: https://example.com/tool' }, [
    ['docs/README.md', '/tool/'],
    ['docs/a/b.md', '/tool/a/b/'],
  ]);
  await expectUrls({ 'mkdocs.yml': 'docs_dir: text\nuse_directory_urls: false' }, [['text/a.md', '/a.html']]);
});

test('mdBook', () =>
  expectUrls({ 'book.toml': '' }, [
    ['src/SUMMARY.md', null],
    ['src/one/README.md', '/one/'],
    ['src/one/two.md', '/one/two.html'],
  ]));

async function anchorsOf(headings: string[], generator: string, name = 'a.md') {
  const source = `# Title\n\n${headings.map((heading) => `## ${heading}\n\nText\n\n`).join('')}`;
  return (await readInput({ [name]: source }, { generator })).documents[0].sections.slice(1);
}

test.each([
  ['generic', 'café--crème-whats-new foo_bar----20 1-start-here same same-1 title-1 日本語'],
  ['docusaurus', 'café--crème-whats-new foo_bar----20 1-start-here same same-1 title-1 日本語'],
  ['vitepress', 'cafe-creme-what-s-new foo-bar-2-0 _1-start-here same same-1 title-1 日本語'],
  ['hugo', 'café--crème-whats-new foo_bar--20 1-start-here same same-1 title-1 日本語'],
  ['jekyll', 'café--crème-whats-new foo_bar--20 1-start-here same same-1 title-1 日本語'],
  ['mdbook', 'café--crème-whats-new foo_bar--20 1-start-here same same-1 title-1 日本語'],
  ['mkdocs', 'cafe-creme-whats-new foo_bar-20 1-start-here same same_1 title_1 _1'],
])('%s anchors', async (generator, anchors) => {
  const headings = [
    "Café & crème: what's new?",
    '`foo_bar()` -- 2.0',
    '1. Start [here](x.md)',
    'Same',
    'Same',
    'Title',
    '日本語',
  ];
  expect((await anchorsOf(headings, generator)).map(({ anchor }) => decodeURI(anchor))).toEqual(anchors.split(' '));
});

test("only Docusaurus puts an image's text in an anchor", async () => {
  const anchor = async (generator: string) => (await anchorsOf(['![Logo](a.png) Tool'], generator))[0].anchor;
  expect([await anchor('docusaurus'), await anchor('starlight')]).toEqual(['logo-tool', '-tool']);
});

test.each(['a.md', 'a.mdx'])('a heading in %s can state its anchor', async (name) => {
  const headings = ['H {#a}', 'H {: #b .wide }', 'H \\{#c}', 'H {/* #d */}', 'H <!-- #e -->', 'H\n{: #f}'];
  expect(await anchorsOf(headings, 'generic', name)).toEqual(
    [...'abcdef'].map((anchor) => ({ anchor, heading: 'H', trail: [], text: 'Text' })),
  );
});
