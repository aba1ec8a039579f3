import { type Judgment, pageName } from '../evaluate/judgment.ts';
import { type Random, sample, seededRandom } from '../evaluate/random.ts';
import type { Page } from './peers/page.ts';

const wordsOf = (text: string): string[] => text.match(/\p{L}[\p{L}\p{M}\p{N}_]*/gu) ?? [];

function cutShort(term: string): string | undefined {
  const last = wordsOf(term).at(-1) ?? '';
  return last.length < 5 ? undefined : term.slice(0, -Math.floor(last.length / 3));
}

/** Drops, doubles or swaps a letter of the longest word. */
function misspell(term: string, random: Random): string | undefined {
  const [word] = (term.match(/[a-z]{5,}/gi) ?? []).toSorted((a, b) => b.length - a.length);
  if (!word) return undefined;
  const at = Math.floor(random() * (word.length - 1));
  const [first, second] = word.slice(at);
  const [edit] = sample([second, first + first + second, second + first], 1, random);
  return term.replace(word, word.slice(0, at) + edit + word.slice(at + 2));
}

/** For a site with no judgments: up to three words of a title or heading, whose right answer is its page. */
export function deriveQueries(pages: Page[]): Judgment[] {
  const random = seededRandom(25);
  const headings = pages.flatMap(({ id, title, headings }) =>
    [title, ...headings.split('\n')].map((heading) => ({ id, term: wordsOf(heading).slice(0, 3).join(' ') })),
  );
  const unique = [...new Map(headings.map((heading) => [heading.term, heading])).values()];
  return sample(unique, 1200, random).flatMap(({ id, term }, at) => {
    const [set, query] = [
      ['terms', term],
      ['prefixes', cutShort(term)],
      ['terms', term],
      ['typos', misspell(term, random)],
    ][at % 4];
    return set && query ? [{ set, query, by: 'page', grades: new Map([[pageName(id), 1]]) }] : [];
  });
}
