import type { Command } from 'commander';
import { LIMITS } from '../../src/search/limits.ts';

/** Flags that are the parameters of `GET /search`, under the same names. */
const PARAMETERS = [
  ['limit', '<count>', `how many hits to show, at most ${LIMITS.limit} (default: 10)`],
  ['offset', '<count>', 'how many hits to skip'],
  ['match', '<any|all>', 'with "all", a page must have every word'],
  ['exclude', '<word>', 'drop pages that have the word; repeatable'],
  ['filter', '<key:value>', 'keep pages with this value, or in a range such as price:10..20; repeatable'],
  ['facets', '<key,key>', 'count the matches by the values of these keys'],
  ['sort', '<key|-key>', 'order by a field'],
  ['boost', '<key:value:factor>', 'multiply the scores of pages with this value; repeatable'],
  ['ranking', '<default|bm25|tfidf>', 'the ranking formula'],
  ['k1', '<number>', "BM25's saturation of repeated words"],
  ['b', '<number>', "BM25's length normalisation, from 0 to 1"],
  ['weight', '<field:number>', "a field's weight; repeatable"],
];

interface QueryFlags {
  json?: boolean;
  explain?: boolean;
  snippets: boolean;
}

export function addQueryCommand(program: Command): void {
  const command = program
    .command('query')
    .description('search a built index')
    .usage('<dir> [options] -- <text...>')
    .argument('<dir>', 'the output of "edge25 build"')
    .argument('[text...]', 'what to search for')
    .option('--json', 'print the body of the HTTP response')
    .option('--explain', "show how each hit's score comes about")
    .option('--no-snippets', 'skip passages');
  const parameters: [string, string][] = [];
  for (const [name, shape, description] of PARAMETERS) {
    command.option(`--${name} ${shape}`, description, (value) => parameters.push([name, value]));
  }
  command.action(async (folder: string, words: string[], { json = false, explain = false, snippets }: QueryFlags) => {
    parameters.push(['q', words.join(' ')], ['explain', String(explain)], ['snippets', String(snippets)]);
    const { queryFolder } = await import('../query/query-folder.ts');
    console.log(await queryFolder(folder, parameters, json));
  });
}
