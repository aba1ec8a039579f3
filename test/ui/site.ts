const page = (title: string, body: string, { lang = 'en', head = '' } = {}) =>
  `<!doctype html><html lang="${lang}"><meta charset="utf-8"><title>${title}</title>${head}<main><h1>${title}</h1>${body}</main>`;

const version = (name: string) => ({ head: `<meta name="docsearch:version" content="${name}">` });

export const MARKUP_TITLE = '<img src=x onerror="window.ran=1"> & <b>co</b>';
const ESCAPED = '&lt;img src=x onerror="window.ran=1"&gt; &amp; &lt;b&gt;co&lt;/b&gt;';

export const PAGES = {
  'index.html': page('Home', '<p>Welcome to the tea house.</p>'),
  'guide/brewing.html': page(
    'Brewing',
    `<p>How a good cup comes about.</p>
     <h2 id="water">Water</h2><p>Fill the kettle with soft water and let it boil.</p>
     <h2 id="steeping">Steeping</h2><p>Pour from the kettle, and wait for three minutes.</p>
     <h3 id="oolong">Oolong</h3><p>Rinse the rolled leaves first, ${'then wait a while, '.repeat(8)}and use a gaiwan.</p>`,
  ),
  'guide/markup.html': page(
    ESCAPED,
    `<h2 id="tags">Tags ${ESCAPED}</h2><p>Perilous ${ESCAPED} &lt;mark&gt; &amp;lt;</p>`,
  ),
  'de/kessel.html': page('Wasserkocher', '<p>Der kettle kocht das Wasser.</p>', { lang: 'de' }),
  'ja/cha.html': page('お茶', '<p>日本の緑茶を入れる。</p>', { lang: 'ja' }),
  'v1/api.html': page('Old API', '<p>Call infuse with a callback.</p>', version('v1')),
  'v2/api.html': page('New API', '<p>Await infuse, which gives a promise of tea.</p>', version('v2')),
  ...Object.fromEntries(
    Array.from({ length: 19 }, (_, n) => [
      `blends/${n}.html`,
      page(
        `Blend ${n}`,
        `<p>Harvest number ${n} of lot${n * 7}, <i data-pagefind-filter="colour">${n % 4 ? 'black' : 'green'}</i>.</p>`,
      ),
    ]),
  ),
};
