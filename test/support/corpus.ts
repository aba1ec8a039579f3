import fc from 'fast-check';

// No stemmer changes these, and no two share a stem.
export const PLAIN_WORDS = ['bak', 'dok', 'fuk', 'gak', 'mok', 'puk', 'rak', 'tok', 'vuk', 'zak', 'bodak', 'dabok'];

/** Documents from a seed, since shrinking a thousand of them one by one would take minutes. */
export function randomDocuments(seed, count, vocabulary) {
  const numbers = fc.sample(fc.noBias(fc.integer({ min: 0, max: 2 ** 20 - 1 })), { seed, numRuns: 4001 });
  let at = 0;
  const random = () => ((numbers[at++ % 4001] + numbers[at % 3989]) % 2 ** 20) / 2 ** 20;
  const words = (most) =>
    Array.from(
      { length: Math.floor(random() ** 2 * most) },
      () => vocabulary[Math.floor(random() ** 4 * vocabulary.length)],
    );
  return Array.from({ length: count }, () => ({
    title: words(4).join(' '),
    text: words(30).join(' '),
    filters: [
      ['colour', ['red', 'green', 'blue'][Math.floor(random() ** 3 * 3)]],
      ['price', Math.floor(random() * 100)],
    ],
    extra: { heading: words(3).join(' '), text: words(20).join(' '), chance: random() },
  }));
}

export const corpusShape = fc.record({
  seed: fc.nat(),
  count: fc.oneof(fc.integer({ min: 1, max: 60 }), fc.noBias(fc.integer({ min: 600, max: 2600 }))),
});
