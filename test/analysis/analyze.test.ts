import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyze } from '../../src/analysis/analyze.ts';
import { editDistance } from '../../src/analysis/edit-distance.ts';

const terms = (text) => analyze(text).flatMap((word) => word.tokens.map((token) => token.text));

test.each([
  ['Plain, (words).', 'plain words'],
  ['oven_preheat_timer', 'oven_preheat_timer oven preheat timer'],
  ['fetchParcelLabel()', 'fetchparcellabel fetch parcel label'],
  ['HTTPServer URLs IPv4', 'httpserver http server urls ipv4'],
  ['os.path.is_file', 'os.path.is_file os path is_file is file'],
  ['/etc/apt/sources.list', 'etc/apt/sources.list etc apt sources.list sources list'],
  ['object.__init__', 'object.__init__ object __init__ init'],
  ['std::vec', 'std::vec std vec'],
  ['C++, C# and .NET.', 'c++ c c# c and .net net'],
  ['[-v|--dry-run]', '-v v --dry-run dry-run dryrun dry run'],
  ['v2.14.1', 'v2.14.1 v2 v 2 14 1'],
  ["data->>'a' ?? b?.c", 'data ->> a ?? b ?. c'],
  ['use ->>. Really?? Wait...', 'use ->> really wait'],
  ['the user’s don’t', "the user don't don t"],
  ['constructor __proto__', 'constructor __proto__ proto'],
  ['Żuraw MŁYN Straße İstanbul', 'zuraw mlyn strasse istanbul'],
  ['ｆｕｌｌ ﬁle soft\u00adware cafe\u0301', 'full file software cafe'],
  ['non‑breaking one—two', 'non-breaking nonbreaking non breaking one two'],
  ['мой ёж', 'мой еж'],
  ['किताब कताब', 'किताब कताब'],
  ['كِتَاب', 'كتاب'],
  ['用apt安装', '用 apt 安装 安 装'],
  ['ｶﾞｽ', 'ガス ガ ス'],
  ['𠮷野', '𠮷野 𠮷 野'],
  ['€5 🚀', '€ 5 🚀'],
])('%s', (text, expected) => {
  expect(terms(text).join(' ')).toBe(expected);
});

test('tokens lie within their text, and Unicode forms give the same terms', () => {
  const texts = fc.oneof(fc.string({ unit: 'grapheme' }), fc.string({ unit: fc.constantFrom(..."aZ9é가_-.:/+#' ") }));
  fc.assert(
    fc.property(texts, (text) => {
      for (const { start, end, text: term } of analyze(text).flatMap((word) => word.tokens)) {
        expect(start >= 0 && start <= end && end <= text.length).toBe(true);
        expect(term).toMatch(/^[!-\uffff]+$/);
      }
      expect(terms(text.normalize('NFD'))).toEqual(terms(text.normalize('NFC')));
    }),
    { numRuns: 1000 },
  );
});

test.each(['a', 'aB', 'a_', '_', '-', 'a.', 'é', 'e\u0301', '\u0301'])(
  'a huge run of %s gives bounded terms',
  (unit) => {
    for (const term of terms(`x${unit.repeat(50_000)}`)) if (term.length > 120) expect.fail(term);
    expect(terms(`x${unit.repeat(50_000)} end`).at(-1)).toBe('end');
  },
);

function naiveDistance(a, b) {
  const table = Array.from({ length: a.length + 1 }, (_, i) => Array.from({ length: b.length + 1 }, (_, j) => i + j));
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const swap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? table[i - 2][j - 2] + 1 : 99;
      const change = table[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]);
      table[i][j] = Math.min(table[i - 1][j] + 1, table[i][j - 1] + 1, change, swap);
    }
  }
  return table[a.length][b.length];
}

test('the banded edit distance agrees with the full table', () => {
  const word = fc.string({ unit: fc.constantFrom('a', 'b', 'c'), maxLength: 7 });
  fc.assert(
    fc.property(word, word, fc.integer({ min: 0, max: 2 }), (a, b, most) => {
      expect(editDistance(a, `xx${b}yy`, 2, b.length, most)).toBe(Math.min(naiveDistance(a, b), most + 1));
    }),
    { numRuns: 5000 },
  );
});
