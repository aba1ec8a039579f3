import { nameOf, smallestParts, type Word } from '../analysis/word.ts';
import { nameKey } from '../format/dictionary.ts';
import type { DocumentSet } from '../ranking/document-set.ts';
import { WEIGHTS } from '../ranking/parameters.ts';
import type { Form, Group, Slot, Term } from '../ranking/terms.ts';
import { type Correction, correctName, correctParts } from './corrections.ts';
import { editsAllowed, lexiconValues } from './near-words.ts';
import type { OpenIndex, Scoring } from './open-index.ts';
import type { ParsedQuery, QueryWord } from './parse-query.ts';
import { pagesWithPhrase } from './phrases.ts';
import { findSynonyms } from './synonyms.ts';
import { LEXICON, type Values } from './values.ts';
import type { Among, WordPlan, WordPlanner } from './word-planner.ts';

/** The query's text as terms. */
export interface TextPlan {
  /** For each word, the groups that can stand for it. */
  clauses: Group[][];
  /** All of those once, and the group for the query as a name. */
  groups: Group[];
  /** The terms that lie somewhere on a page. */
  terms: Term[];
  slots: Slot[];
  corrected?: string;
}

export interface TextContext {
  index: OpenIndex;
  planner: WordPlanner;
  scoring: Scoring;
  bare: boolean;
  matchAll: boolean;
  /** The pages that the filters allow. */
  filtered: DocumentSet | undefined;
}

// These bound the work that one long query can ask for. Further words are searched as typed, and by their pairs.
const MOST_TYPOS = 8;
const MOST_CHECKED_RUNS = 12;
const READS_AT_ONCE = 6;

export function planText(query: ParsedQuery, context: TextContext): TextPlan {
  const { planner, bare } = context;
  const { values } = planner.dictionary;
  const plans: WordPlan[] = [];
  for (const { word, unfinished } of query.words) {
    plans.push(planner.plan(word, unfinished && !bare ? amongFor(plans, context) : undefined));
  }
  if (bare) return assemble(plans, []);

  const synonyms = findSynonyms(query.words, context.index, planner);
  for (const { first, end, groups } of synonyms) {
    const typed = plans.slice(first, end);
    capWorth(groups, worthOf(typed.flatMap((plan) => plan.groups.slice(0, 1))));
    for (const plan of typed) Object.assign(plan, { groups: [...plan.groups, ...groups], known: true });
  }
  checkRuns(query.words, plans, context);
  const words = query.words.map(({ word }) => word);
  // Asked for now, so that it comes with the first round.
  planner.dictionary.list(nameKey(nameOf(words)));
  if (values.missingCount > 0) {
    expectTypos(values, query.words);
    return assemble(plans, []);
  }

  let corrected = query.text;
  const suspects = query.words.map((_, i) => i).filter((i) => isSuspect(query.words[i], plans[i]));
  for (const i of suspects.slice(0, MOST_TYPOS).reverse()) {
    const corrections = correctionsFor(query, query.words[i], plans[i], planner);
    if (corrections.length === 0) continue;
    const { start, end } = words[i].whole;
    corrected = corrected.slice(0, start) + corrections[0].text + corrected.slice(end);
    words[i] = corrections[0].word;
    plans[i] = planCorrections(corrections, planner);
  }
  const plan = assemble(plans, nameGroup(words, plans, context));
  return corrected === query.text ? plan : { ...plan, corrected };
}

function assemble(plans: WordPlan[], names: Group[]): TextPlan {
  const clauses = plans.map((plan) => plan.groups);
  const groups = [...new Set(clauses.flat())];
  const terms = groups.flatMap((group) => group.terms);
  return { clauses, groups: [...groups, ...names], terms, slots: plans.flatMap((plan) => plan.slots) };
}

function amongFor(earlier: WordPlan[], { planner, matchAll, filtered }: TextContext): Among {
  return () => {
    let pages = filtered;
    for (const { groups } of matchAll ? earlier : []) {
      const withWord = groups.length > 0 ? planner.pagesOf(groups) : undefined;
      if (withWord) pages = pages ? withWord.intersect(pages) : withWord;
    }
    return pages;
  };
}

const worthOf = (groups: Group[]): number =>
  groups.reduce((total, { terms }) => terms.reduce((sum, term) => sum + term.idf, total), 0);

/** A stand-in that happens to be rarer than what it stands for must not count for more. */
function capWorth(groups: Group[], most: number): void {
  for (const group of most > 0 ? groups : []) {
    const share = Math.min(1, most / worthOf([group]));
    for (const term of group.terms) term.weight *= share;
  }
}

/** A run must stand on a page as it was typed. If none has it, it is a question, and any of its pairs may match. */
function checkRuns(words: QueryWord[], plans: WordPlan[], { planner, matchAll }: TextContext): void {
  let checked = 0;
  words.forEach(({ word, quoted }, i) => {
    if (word.kind !== 'run' || word.readings[0].length < 2 || checked++ >= MOST_CHECKED_RUNS) return;
    const within = pagesWithPhrase(planner.dictionary, [word]);
    if (!within) return;
    if (!within.isEmpty()) plans[i].groups[0].within = within;
    else if (!matchAll && !quoted) {
      const pairs = word.readings[0].map((pair): Word => ({ kind: 'run', whole: pair, readings: [[pair]] }));
      const synonyms = plans[i].groups.filter(({ terms }) => terms[0].kind === 'synonym');
      plans[i].groups = [...pairs.flatMap((pair) => planner.plan(pair).groups), ...synonyms];
    }
  });
}

/** Fetching the lexicon before any word is known to be misspelt is what keeps a typo to one more round. */
function expectTypos(values: Values, words: QueryWord[]): void {
  const lengths = words
    .flatMap(({ word }) => (word.kind === 'word' ? smallestParts(word) : []))
    .map(({ text }) => text.length);
  const wanted = new Set(
    lengths.filter((length) => editsAllowed(length + 1) > 0).flatMap((length) => lexiconValues(values, length)),
  );
  if (wanted.size > Math.max(2, READS_AT_ONCE - values.missingCount)) return;
  for (const value of wanted) values.get(value, LEXICON);
}

const isSuspect = ({ word, quoted }: QueryWord, plan: WordPlan): boolean =>
  word.kind === 'word' && !quoted && !plan.known;

function correctionsFor(query: ParsedQuery, typed: QueryWord, plan: WordPlan, planner: WordPlanner): Correction[] {
  if (plan.groups.length === 0) return correctParts(planner.dictionary, query.text, typed, plan.unknown);
  // Each part is on the site, but one is still a slip if it is there only by its stem, or if no page has them all.
  const byStem = plan.slots.some(({ text, forms }) => !forms.some((form) => form.text.startsWith(text)));
  if (!byStem && !planner.pagesOf(plan.groups)?.isEmpty()) return [];
  const [first] = smallestParts(typed.word);
  return correctName(
    planner.dictionary,
    typed.word,
    typed.word.whole.text.slice(0, first.end - typed.word.whole.start),
  );
}

function planCorrections(corrections: Correction[], planner: WordPlanner): WordPlan {
  const [likeliest, ...others] = corrections.map(({ word, weight }) => {
    const plan = planner.plan(word);
    for (const term of plan.groups.flatMap((group) => group.terms)) term.weight *= weight;
    return plan;
  });
  const taken = new Set(likeliest.groups.flatMap(({ terms }) => terms[0].forms.map((form) => form.text)));
  const groups = others.flatMap((plan) => plan.groups.slice(0, 1)).filter(({ terms }) => !taken.has(terms[0].text));
  capWorth(groups, worthOf(likeliest.groups.slice(0, 1)));
  for (const { terms } of groups) terms[0].kind = 'other correction';
  return { ...likeliest, groups: [...likeliest.groups, ...groups] };
}

function nameGroup(words: Word[], plans: WordPlan[], { planner, scoring }: TextContext): Group[] {
  const text = nameOf(words);
  const last = words[words.length - 1]?.whole.text ?? '';
  const lead = text.slice(0, text.length - last.length);
  const named = (ending: string, weight: number): Form[] => {
    const list = planner.dictionary.list(nameKey(lead + ending));
    return list ? [{ text: lead + ending, list, weight }] : [];
  };
  const exact = named(last, 1);
  const endings = (plans.at(-1)?.endings ?? []).filter((form) => form.text !== last).slice(0, WEIGHTS.nearNames);
  const near = endings.flatMap((form) => named(form.text, form.weight));
  // Their idf is that of the whole query, so that their weights are shares of what any page can score.
  const terms = plans.flatMap((plan) => plan.groups).flatMap((group) => group.terms);
  const idf = terms.reduce((total, term) => total + term.weight * term.idf, 0);
  const isWord = plans.at(-1)?.endings[0]?.text === last;
  return [
    { kind: 'exact name', text, forms: exact, weight: 1, idf, fieldIdfs: undefined, fields: scoring.exactNames },
    { kind: 'near name', text, forms: near, weight: isWord ? WEIGHTS.nearName : 1, idf, fieldIdfs: undefined, fields: scoring.nearNames },
  ].flatMap((term) => (term.forms.length > 0 ? [{ terms: [term] }] : []));
}
