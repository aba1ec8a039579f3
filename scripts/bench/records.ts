import { type Random, seededRandom } from '../evaluate/random.ts';

const VOCABULARY = 500_000;
const LETTERS = 'eeeeeetttttaaaaooooiiiinnnnssshhhrrrddllccuummwffggyppbvkjxqz';

export interface CatalogRecord {
  id: string;
  url: string;
  title: string;
  text: string;
  category: string;
  brand: string;
  price: number;
}

/** A rank from 0, drawn in inverse proportion to its size. */
export const zipf = (ranks: number, random: Random): number => Math.floor((ranks + 1) ** random()) - 1;

export const between = (least: number, most: number, random: Random): number =>
  least + Math.floor(random() * (most - least + 1));

let words: string[] | undefined;

/** Distinct words of letters only, the commonest first. As in a real language, common words are short. */
export function vocabulary(): string[] {
  if (words) return words;
  const random = seededRandom(1);
  const distinct = new Set<string>();
  while (distinct.size < VOCABULARY) {
    const length = 2 + Math.floor(Math.log10(distinct.size + 1) + random() * 4);
    distinct.add(Array.from({ length }, () => LETTERS[between(0, LETTERS.length - 1, random)]).join(''));
  }
  words = [...distinct];
  return words;
}

export function someWords(least: number, most: number, random: Random): string {
  const all = vocabulary();
  let text = all[zipf(VOCABULARY, random)];
  for (let left = between(least, most, random); left > 1; left--) text += ` ${all[zipf(VOCABULARY, random)]}`;
  return text;
}

/** Records of 100 words on average. A shorter catalog is the start of a longer one. */
export function* generateRecords(count: number): Generator<CatalogRecord> {
  const random = seededRandom(2);
  for (let number = 0; number < count; number++) {
    yield {
      id: `r${number}`,
      url: `/items/${number}`,
      title: someWords(3, 7, random),
      text: someWords(50, 140, random),
      category: `category${zipf(20, random)}`,
      brand: `brand${zipf(1000, random)}`,
      price: between(1, 1000, random),
    };
  }
}

/** Queries of one to three words, as common as they are in the records. */
export function catalogQueries(count: number): string[] {
  const random = seededRandom(3);
  return Array.from({ length: count }, () => someWords(1, 3, random));
}
