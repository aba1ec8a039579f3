import { familyKey } from '../../src/format/dictionary.ts';
import { IntList } from './int-list.ts';
import type { Terms } from './terms.ts';

/** The words that share each stem. A family is known by the term of its key. */
export class Families {
  private readonly terms: Terms;
  /** By family: where its latest member ends in `members`, or 0. */
  private readonly latest = new IntList();
  /** Pairs of a word and where the member before it ends. */
  private readonly members = new IntList();
  /** By family: 1 once it has a word other than its stem. */
  private readonly stored = new IntList();

  constructor(terms: Terms) {
    this.terms = terms;
  }

  join(stem: string, word: number, isStem: boolean): void {
    const { latest, members, stored } = this;
    const family = this.terms.numberOfText(familyKey(stem));
    latest.reserve(family + 1);
    stored.reserve(family + 1);
    if (latest.data[family] > 0 && this.wordsOf(family).includes(word)) return;
    members.push(word);
    members.push(latest.data[family]);
    latest.data[family] = members.length;
    if (!isStem) stored.data[family] = 1;
  }

  /** Whether the term is a family that the dictionary needs. */
  isStored(term: number): boolean {
    return term < this.stored.data.length && this.stored.data[term] === 1;
  }

  wordsOf(family: number): number[] {
    const words: number[] = [];
    const { data } = this.members;
    for (let end = this.latest.data[family]; end > 0; end = data[end - 1]) words.push(data[end - 2]);
    return words;
  }
}
