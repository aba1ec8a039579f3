import { deepStrictEqual } from 'node:assert';
import { DEFAULT_REQUEST } from '../../../src/search/request.ts';
import { search } from '../../../src/search/search.ts';
import { seededRandom } from '../../evaluate/random.ts';
import { alternate, inTurn, type Measure, type Ratio, type Row, warmUp } from '../measure.ts';
import { between, someWords, vocabulary } from '../records.ts';
import { latencyOf, millisecondsOf } from '../statistics.ts';

const QUERIES = 40;
const COMMON_WORDS = 20;

/** Each query has one of the commonest words, and one or two more as the records would draw them. */
export const pruned: Measure = async function* ({ catalogs, runs }) {
  const random = seededRandom(4);
  const common = (): string => vocabulary()[between(0, COMMON_WORDS - 1, random)];
  const queries = Array.from({ length: QUERIES }, () => `${common()} ${someWords(1, 2, random)} `);
  const rows: Row[] = [];
  const ratios: Ratio[] = [];
  for (const catalog of catalogs) {
    const index = await catalog.open();
    const top = async (query: string, exhaustive: boolean): Promise<string[]> => {
      const { response } = await search(index, { ...DEFAULT_REQUEST, query, snippets: 'none' }, { exhaustive });
      return response.hits.map(({ id }) => id);
    };
    await warmUp(() =>
      inTurn(queries, async (query) => deepStrictEqual(await top(query, false), await top(query, true))),
    );
    const times = await alternate(runs, [false, true], (exhaustive) =>
      inTurn(queries, async (query) => {
        // The queries together read more than the cache holds, and reading is not what is being compared.
        await top(query, exhaustive);
        return millisecondsOf(() => top(query, exhaustive));
      }),
    );
    const [fast, whole] = times.map(latencyOf);
    rows.push({
      catalog: catalog.name,
      'pruned mean ms': fast.mean,
      'pruned p50 ms': fast.p50,
      'exhaustive mean ms': whole.mean,
      'exhaustive p50 ms': whole.p50,
      'mean ÷ pruned': whole.mean / fast.mean,
    });
    ratios.push({ measure: 'Pruning, beside none', subject: catalog.name, times: whole.mean / fast.mean });
  }
  yield { title: 'Pruned and exhaustive top 10, queries with common words', rows, ratios };
};
