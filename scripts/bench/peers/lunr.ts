import createIndex from 'lunr';
import type { Library } from './page.ts';

interface TokenNode {
  id: number;
  final: boolean;
  edges: Record<string, TokenNode>;
}

// Lunr names a node by running its labels and ids together, so words with digits collide, and a search then throws.
createIndex.TokenSet.prototype.toString = function (this: TokenNode): string {
  const labels = Object.keys(this.edges).sort();
  return `${this.final} ${labels.map((label) => label + this.edges[label].id).join(' ')}`;
};

/** Each word is sought exactly, as a prefix and within one edit, with falling boosts. */
export const lunr: Library = (pages) => {
  const index = createIndex((builder) => {
    builder.field('title', { boost: 10 });
    builder.field('headings', { boost: 5 });
    builder.field('text');
    for (const page of pages) builder.add(page);
  });
  return (text) => {
    const words = createIndex.tokenizer(text.replaceAll('*', ' ')).map(String);
    const results = index.query((query) => {
      for (const word of words) {
        query.term(word, { boost: 100 });
        query.term(word, { boost: 10, usePipeline: false, wildcard: createIndex.Query.wildcard.TRAILING });
        if (word.length > 3) query.term(word, { usePipeline: false, editDistance: 1 });
      }
    });
    return results.slice(0, 10).map(({ ref }) => ref);
  };
};
