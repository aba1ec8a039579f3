import { describe, expect, test } from 'vitest';
import { indexOf, TINY_VALUES } from '../support/engine.ts';

const first = async (pages, query, rest) => (await (await indexOf(pages)).ids(query, rest))[0];

describe('what comes first', () => {
  test.each([
    ['the exact form over a stem', ['We cached it', 'We caches it'], 'caches '],
    ['adjacent words over scattered ones', ['red and big fox', 'big and red fox'], 'red fox'],
    ['the word over a completion', ['a category here', 'a cat here'], 'cat'],
    ['a whole name over its parts', ['dump the pg, dump the pg', 'call pg_dump and wait for it'], 'pg_dump'],
    ['a name in another style', ['get the label', 'call get_parcel_label'], 'getParcelLabel'],
    ['an operator', ['what?? why??', 'write a ?? b'], '??'],
    ['a closed compound', ['mail', 'send an e-mail'], 'email'],
    ['a title over text', [{ text: 'lantern oil' }, { title: 'Lantern care', text: 'oil' }], 'lantern'],
    ['what links call a page', ['lantern oil', { text: 'lamp oil', linkTexts: ['lantern', 'lantern'] }], 'lantern'],
    ['a page over a listing', [{ text: 'lantern', prior: 0.3 }, 'lantern and more words'], 'lantern'],
    ['heavy text', ['a lantern', { text: 'a lantern', weights: [{ start: 2, end: 9, weight: 3 }] }], 'lantern'],
    [
      'ordinary text over light',
      [{ text: 'a lantern', weights: [{ start: 0, end: 9, weight: 0 }] }, 'a lantern'],
      'lantern',
    ],
    [
      'an exact title over everything',
      [
        {
          title: 'Cache keys: cache keys',
          text: 'cache keys '.repeat(30),
          headings: [['Cache keys', 'cache keys']],
          linkTexts: Array(40).fill('cache keys'),
          keyTerms: ['cache keys'],
          slug: 'cache-keys',
        },
        { title: 'Cache keys', text: 'Nothing more.' },
      ],
      'cache keys',
    ],
    [
      'a copied run of words over its pairs',
      ['it is, is in, in the', 'then it is in the box, under a lid'],
      'it is in the',
    ],
    [
      "a type's entry over talk of the same words",
      [
        { title: 'Push a Vec', text: 'vec push, and vec push again' },
        { title: 'Struct Vec', headings: [['fn push(value)', 'Appends.']] },
        ...Array(8).fill('other words'),
      ],
      'Vec::push',
    ],
    [
      'words together in one section',
      [
        {
          headings: [
            ['One', 'red hens'],
            ['Two', 'a fox'],
          ],
        },
        {
          headings: [
            ['One', 'fox a red'],
            ['Two', 'hens'],
          ],
        },
      ],
      'red fox',
    ],
  ])('%s', async (_, pages, query) => {
    expect(await first(pages, query)).toBe('1');
  });
});

test.each([
  ['de', 'Die Häuser stehen', 'Haus'],
  ['fr', 'Les pommes mangées', 'manger'],
  ['es', 'Las configuraciones', 'configuración'],
  ['ru', 'Новые книги', 'книга'],
  ['fi', 'Asun talossa', 'talot'],
  ['tr', 'Yeni kitaplar', 'kitap'],
  ['nb-NO', 'Alle bilene', 'biler'],
  ['hi', 'नई किताबें', 'किताब'],
  ['ja', 'データベースを作成します', 'ベースを作'],
  ['ko', '데이터베이스를 만듭니다', '베이스'],
  ['zh', '请先安装驱动程序', '驱'],
  ['zh', '请先安装驱动程序', '如何安装驱动'],
  ['th', 'กรุณาเปลี่ยนรหัสผ่าน', 'ี่ยนรหั'],
])('%s: "%s" is found by "%s" among other languages', async (language, text, query) => {
  const { ask } = await indexOf(['Running shoes', { language, text }, { language: 'pl', text: 'Nowy dom' }]);
  const { hits, corrected } = await ask(`${query} `);
  expect([hits.map((hit) => hit.id), corrected]).toEqual([['1'], undefined]);
  expect(hits[0].snippet).toContain('<mark>');
});

test.each(['Mock', 'mock.reset'])('%s leads to the section of that name', async (query) => {
  const headings = [
    ['Mock calls', 'A mock can reset a mock, and mock reset is how.'],
    ['class unit.Mock(spec, side_effect, return_value)', 'A stand-in.'],
    ['reset(return_value, side_effect)', 'Forgets all.'],
  ];
  const { hits } = await (await indexOf([{ title: 'The mock library', headings }])).ask(query);
  expect(hits[0].sections[0].title).toBe(headings[query === 'Mock' ? 1 : 2][0]);
});

test('a run finds only the pages that have it in a row', async () => {
  const { ids } = await indexOf(['数据和据库', '安装数据库'].map((text) => ({ language: 'zh', text })));
  expect(await ids('数据库')).toEqual(['1']);
});

describe('as you type', () => {
  const letters = [...'abcdefghijklmnopqrstuvwxyz'];
  const crowd = letters.flatMap((a) => letters.slice(0, 8).map((b) => `p${a}${b}x`)).join(' ');

  test('no keystroke loses the page', async () => {
    const { ids } = await indexOf([
      'other words',
      'the configuration of happily pg_stat_activity --no-color getUserName',
    ]);
    for (const word of ['configuration', 'happily', 'pg_stat_activity', 'stat_activity', 'no-color', 'getUserName']) {
      for (let length = 1; length <= word.length; length++) expect(await ids(word.slice(0, length))).toContain('1');
    }
  });

  test('a rare completion survives among many, after a part, a required word or a filter', async () => {
    const { ids } = await indexOf([crowd, crowd, { text: 'slow-roast-pepper', filters: [['kind', 'food']] }]);
    expect(await ids('roast-p')).toEqual(['2']);
    expect(await ids('roast p', { matchAll: true })).toEqual(['2']);
    expect(await ids('p', { filters: [[{ key: 'kind', value: 'food' }]] })).toEqual(['2']);
  });

  test('a slip early in a name loses it at no later keystroke', async () => {
    const { ask } = await indexOf([crowd, crowd, 'set autovacuum_pause_time']);
    const typed = 'autovacum_pause_time';
    for (let length = 'autovacum'.length; length <= typed.length; length++) {
      const { corrected, hits } = await ask(typed.slice(0, length));
      expect([corrected, hits[0]?.id]).toEqual([typed.slice(0, length).replace('cum', 'cuum'), '2']);
    }
  });

  test('a space ends the word', async () => {
    expect(await (await indexOf(['lanternfish'])).ids('lan ')).toEqual([]);
  });
});

describe('typos', async () => {
  const { ask } = await indexOf([
    'vacuum full',
    'shared_memory_type fetchParcelLabel',
    'port 5432 form',
    'from configuration',
    'sqlite has sqlite3_bind_null',
    "a 3.5cm plug, which doesn't fit release 10.1.2 or lib-10.1.2",
    { text: 'PyCapsule_GetName and GROUP BY', keyTerms: ['GROUP BY'] },
  ]);

  test.each([
    ['vacum full', 'vacuum full', '0'],
    ['avcuum', 'vacuum', '0'],
    ['Bacuun', 'Vacuum', '0'],
    ['shared_memroy_type', 'shared_memory_type', '1'],
    ['shraed_memory_tpye', 'shared_memory_type', '1'],
    ['fetchParcleLabel', 'fetchParcelLabel', '1'],
    ['fetchparclelabel', 'fetchparcellabel', '1'],
    ['confgura', 'configuration', '3'],
    ['sqlise3_bind_null', 'sqlite3_bind_null', '4'],
    ['sqlitte3', 'sqlite3', '4'],
    ['sharedmemorytype', 'shared_memory_type', '1'],
    ['vacuumfull', 'vacuum full', '0'],
    ['PyaCpsule_GetN', 'Pycapsule_GetN', '6'],
    ['groupby', 'group by', '6'],
    ['vacum and vacum full', 'vacuum and vacuum full', '0'],
    ['shared_memroy or shared_memroy ', 'shared_memory or shared_memory ', '1'],
    ['doesnt', "doesn't", '5'],
  ])('%s is %s', async (query, corrected, id) => {
    const response = await ask(query);
    expect([response.corrected, response.hits[0].id]).toEqual([corrected, id]);
    expect(response.hits[0].snippet).toContain('<mark>');
  });

  test.each([
    ['form', ['2']],
    ['5433', []],
    ['10.12', []],
    ['3.5mm', []],
    ['lib-10.12', []],
    ['fxxl', []],
    ['"vacum full"', []],
  ])('%s is left alone', async (query, ids) => {
    const { corrected, hits } = await ask(query);
    expect([corrected, hits.map((hit) => hit.id)]).toEqual([undefined, ids]);
  });
});

test('phrases, match=all and exclude', async () => {
  const { ids } = await indexOf([
    'the PostgreSQL server runs',
    'server of postgresql',
    'postgresql big server',
    'a client',
  ]);
  expect(await ids('"postgresql server"')).toEqual(['0']);
  expect(await ids('“PostgreSQL big”')).toEqual(['2']);
  expect((await ids('"postgresql client')).length).toBe(4);
  expect(await ids('server run ', { matchAll: true })).toEqual(['0']);
  expect(await ids('server xqzzy', { matchAll: true })).toEqual([]);
  expect(await ids('server', { exclude: ['running', 'big'] })).toEqual(['1']);
});

test('synonyms go one way, and may have several words', async () => {
  const synonyms = [
    { from: 'laptop', to: ['notebook'] },
    { from: 'sso', to: ['single sign on'] },
    { from: 'single sign on', to: ['sso'] },
  ];
  const { ids, ask } = await indexOf(['a notebook', 'a laptop', 'use single sign on', 'use SSO', 'sign a single on'], {
    synonyms,
  });
  expect(await ids('laptops')).toEqual(['1', '0']);
  expect(await ids('notebook')).toEqual(['0']);
  expect(await ids('sso')).toEqual(['3', '2']);
  expect(await ids('single sign on', { matchAll: true })).toContain('3');
  expect((await ask('laptop')).hits[1].snippet).toBe('a <mark>notebook</mark>');
});

test('copies give one hit, and a filter finds its own', async () => {
  const copy = (version, text) => ({
    id: version,
    text,
    filters: [['version', version]],
    copyOfPrevious: version !== 'v3',
  });
  const { ask, ids } = await indexOf([
    copy('v3', 'the lantern is new'),
    copy('v2', 'the lantern'),
    copy('v1', 'lantern wick'),
  ]);
  const { hits, total, facets } = await ask('lantern', { facets: ['version'] });
  expect([hits.map((hit) => hit.id), total, facets]).toEqual([['v3'], 1, { version: { v1: 1, v2: 1, v3: 1 } }]);
  expect(await ids('lantern', { filters: [[{ key: 'version', value: 'v2' }]] })).toEqual(['v2']);
  expect(await ids('wick')).toEqual(['v1']);
});

describe('snippets', () => {
  const filler = (count) => Array.from({ length: count }, (_, i) => `filler${i % 50}`).join(' ');

  test('quote the passage with most of the query, wherever it lies in a long page', async () => {
    for (const before of [0, 15, 16, 100, 170, 171, 333, 2000]) {
      const text = `red ${filler(before + 60)} the red <fox> ${filler(500)} fox`;
      const { ask } = await indexOf(
        [
          'x',
          {
            headings: [
              ['One', filler(before)],
              ['Two', text],
            ],
          },
        ],
        {},
        TINY_VALUES,
      );
      const [hit] = (await ask('red fox')).hits;
      expect(hit.snippet).toMatch(/^… .*the <mark>red<\/mark> &lt;<mark>fox<\/mark>&gt; filler0 filler1 .* …$/);
      expect(hit.sections).toEqual([{ url: '/1#s2', title: 'Two' }]);
    }
  });

  test.each([
    ['run', 'He <mark>runs</mark> to the Café with fetchParcel and pg_dump, not pg_restore.'],
    ['cafe', 'He runs to the <mark>Café</mark> with fetchParcel and pg_dump, not pg_restore.'],
    ['parc', 'He runs to the Café with fetch<mark>Parcel</mark> and pg_dump, not pg_restore.'],
    ['pg_dump', 'He runs to the Café with fetchParcel and <mark>pg_dump</mark>, not pg_restore.'],
  ])('mark what %s matched', async (query, snippet) => {
    const { ask } = await indexOf(['He runs to the Café with fetchParcel and pg_dump, not pg_restore.']);
    expect((await ask(query)).hits[0].snippet).toBe(snippet);
  });

  test('reach a word that follows an enormous one', async () => {
    const { ask } = await indexOf([`a ${'𝐀'.repeat(2000)} “lantern” oil`, `a ${'x'.repeat(9000)} “lantern” oil`]);
    const { hits } = await ask('lantern');
    expect(hits.map((hit) => hit.snippet)).toEqual(Array(2).fill('… “<mark>lantern</mark>” oil'));
  });

  test('leave the control characters out of a stored field', async () => {
    const about = 'a\x1b\x07 brass\blamp';
    const { ask } = await indexOf([{ fields: [['about', about]], meta: { about } }], { extraFields: ['about'] });
    expect((await ask('brass')).hits[0].snippet).toBe('a <mark>brass</mark> lamp');
  });

  test('list the best three sections, best first', async () => {
    const headings = [
      ['A', 'wick a b c'],
      ['B', 'none'],
      ['Wick', 'trim'],
      ['D', 'wick wick'],
      ['E', `wick ${filler(40)}`],
    ];
    const { ask } = await indexOf([{ headings }]);
    expect((await ask('wick')).hits[0].sections.map((section) => section.title)).toEqual(['Wick', 'D', 'A']);
  });

  test('never quote a field that is searchable but not stored', async () => {
    const fields = [
      ['notes', 'secret lantern supplier'],
      ['about', 'a brass lamp'],
    ];
    const { ask } = await indexOf([{ fields, meta: { about: 'a brass lamp' } }], { extraFields: ['notes', 'about'] });
    const found = await ask('lantern');
    expect([found.hits.length, JSON.stringify(found.hits).includes('secret')]).toEqual([1, false]);
    expect((await ask('brass')).hits[0].snippet).toBe('a <mark>brass</mark> lamp');
  });
});
