import { snippetRuns } from '../search/snippet-runs.ts';
import { type Child, element } from './dom.ts';

const runNodes = (runs: string[]): Child[] => runs.map((run, at) => (at % 2 ? element('mark', {}, run) : run));

/** Reads a snippet without `innerHTML`, which a page that requires Trusted Types forbids. */
export const snippetNodes = (snippet: string): Child[] => runNodes(snippetRuns(snippet));

/** Only scripts with letter case have word edges to respect. A word of three letters or more may also start a longer one. */
function patternOf(word: string): string {
  const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  if (!/^\p{LC}/u.test(word)) return literal;
  return `(?<!\\p{LC})${literal}${word.length > 2 ? '\\p{LC}*' : '(?!\\p{LC})'}`;
}

/** Titles come as plain text. This marks in them the query's words, and the forms that the engine marked in the snippet. */
export function titleMarker(query: string, snippet = ''): (title: string) => Child[] {
  const words = [...query.split(/[\s"]+/), ...snippetRuns(snippet).filter((_, at) => at % 2)]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`(${words.map(patternOf).join('|')})`, 'iu');
  return (title) => (words.length ? runNodes(title.split(pattern)) : [title]);
}
