import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { renderMarkdown } from '../../../scripts/sources/markdown/render.ts';
import { readInput } from '../read-input.ts';

const read = async (source: string | Uint8Array, name = 'page.md', config = {}) =>
  (await readInput({ [name]: source }, config)).documents[0];
const textOf = async (source: string, name?: string, generator?: string) =>
  (await read(`# Title\n\n${source}\n`, name, { generator })).sections
    .map(({ heading, text }) => (heading ? `[${heading}] ${text}` : text))
    .join(' ')
    .trim();

test('a page gives the same sections as its HTML', async () => {
  const markdown = await read('# Setup\n\nRun **it** now.\n\n## On Linux\n\n- one\n- two\n\n### Paths\n\n`a/b`\n');
  const html = await read(
    '<main><h1>Setup</h1><p>Run <strong>it</strong> now.<h2 id="on-linux">On Linux</h2><ul><li>one<li>two</ul>' +
      '<h3 id="paths">Paths</h3><p><code>a/b</code></main>',
    'page.html',
  );
  expect(markdown.sections).toHaveLength(3);
  expect([markdown.title, markdown.sections, markdown.keyTerms]).toEqual([html.title, html.sections, html.keyTerms]);
});

test.each(['page.md', 'page.mdx'])('a bare tag that %s never closes is a word, and hides nothing', async (name) => {
  const source =
    'A <script> or <title> tag,<br>Vec<String>, <b>bold</b> and <Note>this\n\n</Note>\n\n## Later\n\n`</script>`';
  expect(await textOf(source, name)).toBe('A <script> or <title> tag, Vec<String>, bold and this [Later] </script>');
});

describe('syntax is not text', () => {
  test.each([
    [
      'containers',
      '::: tip Good to know\nInside\n:::\n\n:::note[Mind this]{.wide}\nMore\n:::',
      'Good to know Inside Mind this More',
    ],
    ['code groups', '::: code-group\n```sh [Node]\nnpm i // [!code ++]\n```\n:::', 'Node npm i'],
    ['the options of a code block', '```js title="src/a.js" {1} showLineNumbers\nrun()\n```', 'src/a.js run()'],
    [
      'what Twoslash hides',
      '```ts twoslash\nconst setup = 1\n// ---cut---\n// @errors: 2304\nshown\n// ^?\n// ---cut-start---\nx\n// ---cut-end---\nend\n```',
      'shown end',
    ],
    [
      'admonitions',
      '!!! note "Careful"\n\n    Some **bold** text\n\n=== "Tab"\n    Inner',
      'Careful Some bold text Tab Inner',
    ],
    ['alerts', '> [!WARNING]\n> Hot', 'Hot'],
    ['contents', '[[toc]]\n\n[TOC]\n\nText', 'Text'],
    ['footnotes and tasks', 'Claim[^1]\n\n- [x] done\n\n[^1]: Source', 'Claim done Source'],
    ['imports', "import Tabs from '@theme/Tabs';\nimport {\n  A,\n} from './a';\n\nText", 'Text'],
    [
      'Vue',
      '<script setup>\nconst a = 1\n\nlet b\n</script>\n\n<Card @click="go">\n<template #top>Slot</template>\n</Card>',
      'Slot',
    ],
    ['shortcodes', '{{< note type="x" >}}\nInside\n{{< /note >}}\n\n{% if a %}Yes{% endif %}', 'Inside Yes'],
    ['Liquid comments', '{% comment %}\nSecret\n\nstill\n{% endcomment %}\n\nShown', 'Shown'],
    ['highlight tags', '{% highlight sh %}\n# not a heading\n{% endhighlight %}', '# not a heading'],
    ['attribute lists', 'Wide\n{: .lead }\n\n[Go](a.md){ .button }', 'Wide Go'],
  ])('%s', async (_, source, text) => expect(await textOf(source)).toBe(text));

  test.each([
    ['exports', 'export const meta = {\n  a: "}",\n\n  b: 2,\n};\n\nText', 'Text'],
    ['props', '<Chart title="x" on={() => a > b} data={{\n  a: `}`,\n\n  b: 1 }} />\n\nText', 'Text'],
    ['expressions', "A {props.name} b {/* it's hidden */} c\n\n{items.map((i) => (\n\n<p>{i}</p>))}", 'A b c'],
    ['components named like HTML', '<Button>Press</Button> <Aside>Note</Aside> <>this</>', 'Press Note this'],
    ['Markdown after a tag', '<div style={{ a: 1 }}>**Bold**</div>', 'Bold'],
    [
      'indented children',
      '<Tabs>\n    <Tab>\n        ## Deep\n\n        ```js\n  <a> {b}\n      ```\n    </Tab>\n</Tabs>',
      '[Deep] <a> {b}',
    ],
    ['comments', '<!-- one\n\ntwo -->\n\nText', 'Text'],
    ['fenced JSX', '```mdx-code-block\n<Tabs>\n```\n\nText', 'Text'],
  ])('MDX %s', async (_, source, text) => expect(await textOf(source, 'page.mdx')).toBe(text));
});

test.each([
  ['import the data first, then\nexport const values', 'import the data first, then export const values'],
  ['Use {braces}, a < b, {{ x }} and 10:30:45', 'Use {braces}, a < b, {{ x }} and 10:30:45'],
  ['`<Tabs>` `{% raw %}` `:::`', '<Tabs> {% raw %} :::'],
  ["```js\nimport a from 'a';\n::: tip\n<A />\n```", "import a from 'a'; ::: tip <A />"],
  ['    # indented <b>code', '# indented <b>code'],
])('text that looks like syntax stays: %j', async (source, text) => expect(await textOf(source)).toBe(text));

describe('front matter', () => {
  const page = '---\ntitle: 1.10\nlang: de\nsecret: hidden\n---\n\nBody\n';
  test.each([
    ['YAML', page],
    ['CRLF and a byte order mark', `\ufeff${page.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${page}`, 'utf16le')],
    ['a blank line above', `\n${page}`],
    ['TOML', '+++\nTitle = "1.10"\nlang = "de"\n+++\nBody'],
    ['JSON', '{\n  "title": "1.10", "lang": "de"\n}\nBody'],
  ])('%s', async (_, source) =>
    expect(await read(source)).toMatchObject({ title: '1.10', language: 'de', sections: [{ text: 'Body' }] }),
  );

  test('a rule at the top is not front matter', async () =>
    expect((await read('---\n\nJust words\n\n---\n\nMore')).sections[0].text).toBe('Just words More'));

  test("a home page's text is read from it", async () =>
    expect(await read('---\nhero:\n  name: Tool\n  tagline: Quick\nfeatures:\n  - title: Small\n---')).toMatchObject({
      title: 'Tool',
      sections: [{ text: 'Quick Small' }],
    }));

  test.each([
    ['draft: true', 'draft'],
    ['Draft: "yes"', 'draft'],
    ['published: false', 'draft'],
    ['unlisted: true', 'noindex'],
    ['search: false', 'noindex'],
    ['search:\n  exclude: true', 'noindex'],
    ['head:\n  - - meta\n    - { name: robots, content: noindex }', 'noindex'],
    ['redirect_to: /a', 'redirect'],
    ['draft: false', undefined],
  ])('%j leaves a page out as %s', async (line, reason) => {
    const { leftOut, documents } = await readInput({ 'a.md': 'Kept', 'b.md': `---\n${line}\n---\nText` });
    expect([leftOut['b.md'], documents.length]).toEqual([reason, reason ? 1 : 2]);
  });
});

test.each([
  ['---\na: 1\ntitle: One: two\n---\n', /page\.md, line 3: .*YAML.*quotes/],
  ['---\ndraft: true\n\nText', /page\.md, line 1: .*never closed/],
  ['+++\na = 1\nb = \n+++\n', /page\.md, line 3: .*TOML/],
  [Buffer.from('ok\ncaf\xe9', 'latin1'), /page\.md, line 2: .*UTF-8/],
  [`---\na: 1\n---\n${'>'.repeat(500)} deep`, /page\.md, line 4: .*nested too deeply/],
  ['import {\n\n'.repeat(2000), /page\.md: .*never closed/],
])('a malformed page is refused by name: case %#', (source, message) => expect(read(source)).rejects.toThrow(message));

test('links between files describe the pages that they lead to', async () => {
  const { documents } = await readInput({
    'a.md': '[first steps](guide/01%20start.md#top) [overview](guide/README.md)',
    'b.md':
      '[begin here](/start) [by shortcode]({{< ref "guide/01 start.md" >}}) [summary]({% link guide/README.md %})',
    'guide/01 start.md': '---\nslug: /start\n---\nText',
    'guide/README.md': 'Text too',
  });
  expect(documents.map(({ linkTexts }) => linkTexts)).toEqual([
    [],
    [],
    ['first steps', 'begin here', 'by shortcode'],
    ['overview', 'summary'],
  ]);
});

test.each([
  ['<!--@include: ./part.md-->', 1],
  ['<<< @/snippets/a.js', 1],
  ['--8<-- "a.md"', 1],
  ['{% include a.html %}', 1],
  ['{{< table-of-flags >}}', 1],
  ["import Part from './_part.mdx';", 1],
  ['{{< note >}}Here{{< /note >}}', 0],
  ['`{% include a.html %}`', 0],
])('%j gives %i advice to index the built HTML', async (source, count) => {
  const { warnings } = await readInput({ 'a.md': `Text\n\n${source}\n` });
  expect(warnings.filter((warning) => /a\.md.*built HTML/.test(warning))).toHaveLength(count);
});

test('no mix of syntax loses the text before it, or fails', () => {
  const pieces = [
    '<A',
    '<p',
    '>',
    '/>',
    '{',
    '}',
    '"',
    '`',
    '```',
    ':::',
    '!!! a',
    '\n',
    '\n\n',
    '    ',
    '- ',
    '> ',
    '## ',
    '{{<',
    '[',
    'x',
  ];
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...pieces), { maxLength: 25 }),
      fc.constantFrom('a.md', 'a.mdx'),
      (parts, file) => {
        expect(renderMarkdown(`First\n\n${parts.join('')}`, file, 'generic').html).toMatch(/^<p>First<\/p>/);
      },
    ),
    { numRuns: 2000 },
  );
});
