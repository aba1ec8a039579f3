import { type Stemmer, stemsOf } from '../analysis/stemmers.ts';
import { overlapOf, type Token, type Word } from '../analysis/word.ts';
import { type FieldScoring, idf } from '../ranking/bm25.ts';
import type { DocumentSet } from '../ranking/document-set.ts';
import { documentsMatching } from '../ranking/matching.ts';
import { WEIGHTS } from '../ranking/parameters.ts';
import { type Form, type Group, type Slot, scaleGroups, type Term, termOf } from '../ranking/terms.ts';
import { completionsOf } from './completions.ts';
import type { Dictionary } from './dictionary.ts';

/** What one word of the query turns into. A page has the word if any of the groups counts on it. */
export interface WordPlan {
  groups: Group[];
  slots: Slot[];
  /** The forms and completions of the whole word. */
  endings: Form[];
  /** Its smallest parts that the site has in no form. */
  unknown: Token[];
  /** The site has the word whole. */
  known: boolean;
}

/** Gives the pages that the rest of the request allows, for a word that may be unfinished. */
export type Among = () => DocumentSet | undefined;

/** Turns words into terms and groups for one ranking. */
export class WordPlanner {
  readonly dictionary: Dictionary;
  readonly documents: number;
  readonly fields: FieldScoring[];
  private readonly stemmers: Stemmer[];
  private readonly bare: boolean;

  constructor(dictionary: Dictionary, stemmers: Stemmer[], fields: FieldScoring[], bare: boolean) {
    this.dictionary = dictionary;
    this.documents = dictionary.values.manifest.header.documents;
    this.stemmers = stemmers;
    this.fields = fields;
    this.bare = bare;
  }

  /** With `among`, the word may be unfinished. */
  plan(word: Word, among?: Among): WordPlan {
    // A run's single characters would match nearly any page.
    const readings = word.kind === 'run' ? word.readings.slice(0, 1) : word.readings;
    const plan: WordPlan = { groups: [], slots: [], endings: [], unknown: [], known: false };
    let completing = among;
    let terms: Term[] = [];
    for (const reading of readings) {
      terms = reading.map((token) => this.termFor(token));
      const typed = terms.pop() as Term;
      const longer = completing && this.completionTerm(typed, terms, completing);
      terms.push(longer ? joinedTerm(typed, longer) : typed);
      if (reading[0] === word.whole) plan.endings = terms[0].forms;
      if (terms.some((term) => term.forms.length === 0)) continue;
      const groups = reading.length === 1 ? this.wholeGroups(typed, longer) : [{ terms }];
      // The first reading that the site has stands for the word, and the finer ones support it.
      if (plan.groups.length > 0 && !this.bare) scaleGroups(groups, WEIGHTS.parts);
      if (reading.length > 1 && word.kind === 'word') for (const term of terms) term.kind = 'part';
      plan.groups.push(...groups);
      plan.known ||= reading.length === 1;
      if (reading.length === 1 && typed.forms.length > 0) completing = undefined;
    }
    terms.forEach(({ text, forms, idf }, i) => {
      plan.slots.push({ text, forms, idf, overlap: overlapOf(word, i) });
      if (forms.length === 0) plan.unknown.push(readings[readings.length - 1][i]);
    });
    return plan;
  }

  /** The pages on which any of the groups counts, once their lists are at hand. */
  pagesOf(groups: Group[]): DocumentSet | undefined {
    const lists = groups.flatMap(({ terms }) => terms.flatMap(({ forms }) => forms.map(({ list }) => list)));
    const attached = lists.map((list) => this.dictionary.attach(list.blocks));
    return attached.every(Boolean) ? documentsMatching(groups, this.documents) : undefined;
  }

  /** The token in every form that shares a stem with it. */
  private termFor(token: Token): Term {
    const { dictionary } = this;
    const exact = dictionary.list(token.text);
    const forms: Form[] = exact ? [{ text: token.text, list: exact, weight: 1 }] : [];
    // In an index of several languages a word has several families, and the largest gives its frequency.
    let frequencies = exact?.frequencies();
    for (const stem of stemsOf(token, this.stemmers)) {
      const family = dictionary.family(stem);
      if (!family) continue;
      if (family.frequencies.documents >= (frequencies?.documents ?? 0)) frequencies = family.frequencies;
      for (const text of family.words) {
        const list = forms.some((form) => form.text === text) ? undefined : dictionary.list(text);
        if (list) forms.push({ text, list, weight: 1 });
      }
    }
    const term = this.term('word', token.text, forms, 1, frequencies?.documents ?? 0);
    if (this.bare) {
      const statistics = dictionary.values.manifest.header.fields;
      term.fieldIdfs = statistics.map(({ documents }, field) => idf(documents, frequencies?.byField[field] ?? 0));
    }
    return term;
  }

  private term(kind: string, text: string, forms: Form[], weight: number, df: number): Term {
    return termOf(kind, text, forms, weight, idf(this.documents, df), this.fields);
  }

  private completionTerm(typed: Term, before: Term[], among: Among): Term | undefined {
    const withEarlierParts: Among = () => {
      const allowed = among();
      // A part that the site lacks is for correcting, and rules nothing out.
      const terms = before.filter(({ forms }) => forms.length > 0);
      const pages = terms.length > 0 ? this.pagesOf([{ terms }]) : undefined;
      return pages && allowed ? pages.intersect(allowed) : (pages ?? allowed);
    };
    const forms = completionsOf(this.dictionary, typed.text, withEarlierParts).filter(
      ({ text }) => !typed.forms.some((form) => form.text === text),
    );
    if (forms.length === 0) return undefined;
    const df = forms.reduce((most, { list }) => Math.max(most, list.documents), 0);
    const term = this.term('prefix', typed.text, forms, typed.forms.length > 0 ? WEIGHTS.completion : 1, df);
    // A rare completion is no better a match than the word itself.
    term.idf = Math.min(term.idf, typed.idf);
    return term;
  }

  private wholeGroups(typed: Term, longer: Term | undefined): Group[] {
    const terms = typed.forms.length > 0 ? [typed] : [];
    const [exact] = typed.forms;
    if (exact?.text === typed.text && !this.bare) {
      // With no other form, the bonus for the exact one needs no second walk of the same list.
      if (typed.forms.length === 1) typed.weight += WEIGHTS.exactForm;
      else terms.push(this.term('exact form', exact.text, [exact], WEIGHTS.exactForm, exact.list.documents));
    }
    if (longer) terms.push(longer);
    return terms.map((term) => ({ terms: [term] }));
  }
}

/** The typed word or a completion, as one term. */
function joinedTerm(typed: Term, longer: Term): Term {
  const forms = [...typed.forms];
  for (const { text, list, weight } of longer.forms) forms.push({ text, list, weight: weight * longer.weight });
  return termOf(typed.kind, typed.text, forms, 1, typed.forms.length > 0 ? typed.idf : longer.idf, typed.fields);
}
