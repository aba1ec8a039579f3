import type { ColumnValue } from '../format/column.ts';
import { originalOf } from '../format/traits.ts';
import { DocumentSet } from '../ranking/document-set.ts';
import { Column } from './columns.ts';
import { type Condition, RequestError } from './request.ts';
import type { Values } from './values.ts';

type Test = (value: ColumnValue) => boolean;

const toNumber = (text: string): number => (text.trim() === '' ? Number.NaN : Number(text));

function rangeTest(text: string): Test | undefined {
  const ends = text.split('..');
  if (ends.length !== 2 || text === '..') return undefined;
  const least = ends[0] === '' ? Number.NEGATIVE_INFINITY : toNumber(ends[0]);
  const most = ends[1] === '' ? Number.POSITIVE_INFINITY : toNumber(ends[1]);
  if (!(least <= most)) return undefined;
  return (value) => {
    const number = typeof value === 'number' ? value : toNumber(value);
    return number >= least && number <= most;
  };
}

/** `en` and `en-US` find each other, and `en-US` does not find `en-GB`. */
function languageTest(text: string): Test {
  const tagOf = (value: ColumnValue): string => `${String(value).toLowerCase().replaceAll('_', '-')}-`;
  const wanted = tagOf(text);
  return (value) => tagOf(value).startsWith(wanted) || wanted.startsWith(tagOf(value));
}

function testFor(column: Column, { key, value: text }: Condition, parameter: string): Test {
  const inRange = rangeTest(text);
  if (!column.info.numeric) {
    return key === 'lang' ? languageTest(text) : (value) => value === text || inRange?.(value) === true;
  }
  const number = toNumber(text);
  if (inRange || !Number.isNaN(number)) return inRange ?? ((value) => value === number);
  const message = `"${parameter}" on "${key}" needs a number or a rising range such as 10..20, not "${text}".`;
  throw new RequestError('bad_parameter', message);
}

function addAbsent(found: DocumentSet, column: Column, traits: Uint8Array): void {
  const represented = new Set<number>();
  for (let document = 0; document < traits.length; document++) {
    if (found.has(document)) represented.add(originalOf(traits, document));
  }
  for (const chunk of column.chunks) {
    for (let document = chunk.firstDocument; document < chunk.firstDocument + chunk.documentCount; document++) {
      const at = chunk.codesAt(document);
      const isAbsent = at === chunk.codesAt(document + 1) || chunk.codes[at] === 0;
      if (isAbsent && !represented.has(originalOf(traits, document))) found.add(document);
    }
  }
}

/** The documents that meet any of the conditions. */
export function documentsMeeting(values: Values, conditions: Condition[], parameter: string): DocumentSet {
  const found = new DocumentSet(values.manifest.header.documents);
  for (const key of new Set(conditions.map((condition) => condition.key))) {
    const column = Column.named(values, key, ['filter'], parameter);
    const tests = conditions.filter((c) => c.key === key).map((condition) => testFor(column, condition, parameter));
    for (const { values: distinct, codes, ends, firstDocument, documentCount } of column.chunks) {
      const passes = new Uint8Array(distinct.length + 1);
      for (let i = 0; i < distinct.length; i++) passes[i + 1] = Number(tests.some((test) => test(distinct[i])));
      for (let index = 0, at = 0; index < documentCount; index++) {
        let passed = 0;
        for (const end = ends.length === 0 ? index + 1 : ends[index]; at < end; at++) passed |= passes[codes[at]];
        // No branch: which documents pass is as good as random.
        found.words[(firstDocument + index) >>> 5] |= passed << (firstDocument + index);
      }
    }
    if (conditions.some((c) => c.key === key && c.orAbsent)) addAbsent(found, column, values.manifest.traits);
  }
  return found;
}
