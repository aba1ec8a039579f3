import { type Stemmer, stemsOf } from '../analysis/stemmers.ts';
import { smallestParts, type Token, type Word } from '../analysis/word.ts';
import type { Frequencies } from '../format/frequencies.ts';
import { type FieldScoring, idf } from '../ranking/bm25.ts';
import type { DocumentSet } from '../ranking/document-set.ts';
import { documentsMatching } from '../ranking/matching.ts';
import { WEIGHTS } from '../ranking/parameters.ts';
import type { Form, Group, Slot, Term } from '../ranking/terms.ts';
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

  plan(word: Word, among?: Among): WordPlan {
    const parts = smallestParts(word);
    // A run's single characters would match nearly any page.
    const readings = word.kind === 'run' ? word.readings.slice(0, 1) : word.readings;
    const partsWeight = /^[^_./:]+-[^_./:]+$/.test(word.whole.text) ? WEIGHTS.hyphenParts : WEIGHTS.parts;
    const plan: WordPlan = { groups: [], slots: [], endings: [], unknown: [], known: false };
    let complete = among;
    for (const reading of readings) {
      const terms = reading.map((token) => this.termFor(token));
      const last = terms[terms.length - 1];
      const finished = last.forms.length > 0;
      const longer = complete && this.completionTerm(last, terms.slice(0, -1), complete);
      const joined = longer ? joinedTerm(last, longer) : last;
      const filled = [...terms.slice(0, -1), joined];
      if (reading[0] === word.whole) plan.endings = joined.forms;
      if (reading === readings.at(-1)) {
        const overlap = word.kind === 'run' ? 1 : 0;
        plan.slots = filled.map(({ text, forms, idf }, i) => ({ text, forms, idf, overlap: i > 0 ? overlap : 0 }));
        plan.unknown = reading === parts ? reading.filter((_, i) => filled[i].forms.length === 0) : [];
      }
      if (filled.some((term) => term.forms.length === 0)) continue;
      const groups =
        reading.length === 1 ? this.wholeTerms(last, longer).map((term) => ({ terms: [term] })) : [{ terms: filled }];
      // The first reading that the site has stands for the word, and the finer ones support it.
      const weight = plan.groups.length === 0 || this.bare ? 1 : partsWeight;
      for (const group of groups) for (const term of group.terms) term.weight *= weight;
      if (reading.length > 1 && word.kind === 'word') for (const term of filled) term.kind = 'part';
      plan.groups.push(...groups);
      plan.known ||= reading.length === 1;
      if (reading.length === 1 && finished) complete = undefined;
    }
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
    const forms: Form[] = [];
    const counts: Frequencies[] = [];
    const addForm = (text: string): void => {
      const list = forms.some((form) => form.text === text) ? undefined : this.dictionary.list(text);
      if (list) forms.push({ text, list, weight: 1 });
    };
    addForm(token.text);
    if (forms.length > 0) counts.push(forms[0].list.frequencies);
    for (const stem of stemsOf(token, this.stemmers)) {
      const family = this.dictionary.family(stem);
      if (!family) continue;
      counts.push(family.frequencies);
      family.words.forEach(addForm);
    }
    const most = (count: (frequencies: Frequencies) => number | undefined): number =>
      counts.reduce((greatest, frequencies) => Math.max(greatest, count(frequencies) ?? 0), 0);
    const term = this.term(
      'word',
      token.text,
      forms,
      1,
      most(({ documents }) => documents),
    );
    if (this.bare) {
      const statistics = this.dictionary.values.manifest.header.fields;
      term.fieldIdfs = statistics.map(({ documents }, field) =>
        idf(
          documents,
          most(({ byField }) => byField[field]),
        ),
      );
    }
    return term;
  }

  private term(kind: string, text: string, forms: Form[], weight: number, df: number): Term {
    return { kind, text, forms, weight, idf: idf(this.documents, df), fieldIdfs: undefined, fields: this.fields };
  }

  private completionTerm(typed: Term, before: Term[], among: Among): Term | undefined {
    const withEarlierParts: Among = () => {
      const allowed = among();
      const pages = before.length > 0 ? this.pagesOf([{ terms: before }]) : undefined;
      return pages && allowed ? pages.intersect(allowed) : (pages ?? allowed);
    };
    const forms = completionsOf(this.dictionary, typed.text, withEarlierParts).filter(
      ({ text }) => !typed.forms.some((form) => form.text === text),
    );
    if (forms.length === 0) return undefined;
    const df = forms.reduce((most, { list }) => Math.max(most, list.frequencies.documents), 0);
    const term = this.term('prefix', typed.text, forms, typed.forms.length > 0 ? WEIGHTS.completion : 1, df);
    // A rare completion is no better a match than the word itself.
    term.idf = Math.min(term.idf, typed.idf);
    return term;
  }

  private wholeTerms(typed: Term, longer: Term | undefined): Term[] {
    const terms = typed.forms.length > 0 ? [typed] : [];
    const [exact] = typed.forms;
    if (exact?.text === typed.text && !this.bare) {
      // With no other form, the bonus for the exact one needs no second walk of the same list.
      if (typed.forms.length === 1) typed.weight += WEIGHTS.exactForm;
      else
        terms.push(this.term('exact form', exact.text, [exact], WEIGHTS.exactForm, exact.list.frequencies.documents));
    }
    return longer ? [...terms, longer] : terms;
  }
}

/** The typed word or a completion, as one term. */
function joinedTerm(typed: Term, longer: Term): Term {
  const lesser = longer.forms.map((form) => ({ ...form, weight: form.weight * longer.weight }));
  return { ...typed, forms: [...typed.forms, ...lesser], idf: typed.forms.length > 0 ? typed.idf : longer.idf };
}
