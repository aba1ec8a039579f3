import { DEFAULT_REQUEST } from '../../../src/search/request.ts';
import { search } from '../../../src/search/search.ts';
import { inTurn, type Measure } from '../measure.ts';
import { flexSearch } from '../peers/flexsearch.ts';
import { lunr } from '../peers/lunr.ts';
import { miniSearch } from '../peers/minisearch.ts';
import { orama } from '../peers/orama.ts';
import { type Contender, race } from '../race.ts';
import { millisecondsOf } from '../statistics.ts';

const LIBRARIES = { FlexSearch: flexSearch, Orama: orama, MiniSearch: miniSearch, Lunr: lunr };

const contender = (name: string, find: Contender['find']): Contender => ({
  name,
  find,
  time: (queries) => inTurn(queries, (query) => millisecondsOf(() => find(query))),
});

/** The ids of the best ten pages, in this process. */
export const ids: Measure = async function* ({ sites, runs }) {
  for (const site of sites) {
    const [index, pages] = [await site.open(), await site.pages()];
    const ours = contender('edge25', async (query) => {
      const { response } = await search(index, { ...DEFAULT_REQUEST, query, snippets: 'none' });
      return response.hits.map(({ id }) => id);
    });
    const peers = Object.entries(LIBRARIES).map(([name, library]) => contender(name, library(pages)));
    yield await race('Top 10 ids in Node', site, [ours, ...peers], runs);
  }
};
