import { snippetRuns } from '../search/snippet-runs.ts';
import { type Child, element } from './dom.ts';

const runNodes = (runs: string[]): Child[] => runs.map((run, at) => (at % 2 ? element('mark', {}, run) : run));

/** Reads a snippet without `innerHTML`, which a page that requires Trusted Types forbids. */
export const snippetNodes = (snippet: string): Child[] => runNodes(snippetRuns(snippet));

/**
 * Titles come as plain text. This marks in them the query's words and the forms that the engine marked in the snippet,
 * where they start a word. Scripts without letter case have no word starts to respect.
 */
export function titleMarker(query: string, snippet = ''): (title: string) => Child[] {
  const words = [...query.split(/[\s"]+/), ...snippetRuns(snippet).filter((_, at) => at % 2)]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map((word) => (/^\p{LC}/u.test(word) ? '(?<!\\p{LC})' : '') + word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const pattern = new RegExp(`(${words.join('|')})`, 'iu');
  return (title) => (words.length ? runNodes(title.split(pattern)) : [title]);
}
