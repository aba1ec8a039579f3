import { DEFAULT_REQUEST, RequestError, type SearchRequest } from '../../src/search/request.ts';
import { type IndexAccess, search } from '../../src/search/search.ts';
import { UserError } from '../user-error.ts';
import type { Judgment } from './judgment.ts';
import { judge, type Outcome } from './metrics.ts';

export type Ranker = Partial<Pick<SearchRequest, 'ranking' | 'tuning'>>;

/** Runs every query through the code that the Worker runs, and judges its first `depth` hits. */
export async function evaluate(
  index: IndexAccess,
  judgments: Judgment[],
  ranker: Ranker,
  depth: number,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const judgment of judgments) {
    const { query, set } = judgment;
    try {
      const { response } = await search(index, {
        ...DEFAULT_REQUEST,
        ...ranker,
        query,
        limit: depth,
        snippets: 'none',
      });
      outcomes.push(judge(judgment, response.hits, depth));
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      throw new UserError(`The query "${query.slice(0, 60)}" of ${set} was refused: ${error.message}`);
    }
  }
  return outcomes;
}
