import { type Command, Option } from 'commander';
import { LIMITS } from '../../src/search/limits.ts';
import { RANKINGS, type RankingName } from '../../src/search/request.ts';
import { METRICS, type Metric } from '../evaluate/metrics.ts';
import { wholeNumber } from './flag-values.ts';

/** The flags of the commands that score an index. */
export interface JudgmentFlags {
  queries?: string;
  ranking?: RankingName;
  metric?: Metric;
  depth: number;
  json?: boolean;
}

/** Adds the DIR and JUDGMENTS arguments and the `JudgmentFlags`. */
export function withJudgmentFlags(command: Command): Command {
  return command
    .argument('<dir>', 'an index from "edge25 build"')
    .argument('<judgments>', 'a file of queries and URLs, a folder of such files, a BEIR folder, or TREC qrels')
    .option('--queries <file>', 'the queries or topics for a qrels file, if they are not beside it')
    .addOption(new Option('--ranking <name>', 'the ranking to use').choices(RANKINGS))
    .addOption(new Option('--metric <name>', 'what decides (default: mrr for URLs, ndcg for qrels)').choices(METRICS))
    .option('--depth <n>', 'how many hits are judged', wholeNumber(1, LIMITS.limit), 10)
    .option('--json', 'print the results as JSON');
}
