import { mkdtempSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { describeFailure } from '../cli/failure.ts';
import { repeatable, wholeNumber } from '../cli/flag-values.ts';
import { withScratchFolder } from '../scratch-folder.ts';
import { drawChart } from './chart.ts';
import { Catalog, Site } from './corpus.ts';
import type { Measure, Table } from './measure.ts';
import { build } from './measures/build.ts';
import { cold } from './measures/cold.ts';
import { commands } from './measures/commands.ts';
import { features } from './measures/features.ts';
import { formats } from './measures/formats.ts';
import { ids } from './measures/ids.ts';
import { load } from './measures/load.ts';
import { pruned } from './measures/pruned.ts';
import { reads } from './measures/reads.ts';
import { scale } from './measures/scale.ts';
import { visitor } from './measures/visitor.ts';
import { warm } from './measures/warm.ts';
import { toMarkdown } from './report.ts';
import { SITES } from './sites.ts';

interface Flags {
  all?: boolean;
  site?: string[];
  records?: string[];
  runs: number;
  queries: number;
  seconds: number;
  json?: string;
  chart?: string;
}

const QUICK = { warm, ids, cold, visitor, reads, build };
const MEASURES: Record<string, Measure> = { ...QUICK, pruned, scale, load, features, formats, commands };
const SMALL_SITES = ['postgres', 'python'];
/** What --all gives the measures that are about size. */
const ALL_SITES: Record<string, string[]> = {
  cold: [...SMALL_SITES, 'linux'],
  build: [...SMALL_SITES, 'linux', 'rust'],
  features: ['postgres', 'handbook', 'linux'],
  commands: ['postgres', 'linux'],
};

async function runBench(chosen: string[], flags: Flags, scratch: string): Promise<void> {
  const newFolder = (): string => mkdtempSync(join(scratch, 'corpus-'));
  const records = flags.records?.map(wholeNumber(200, 10_000_000)) ?? [
    10_000,
    100_000,
    ...(flags.all ? [1_000_000] : []),
  ];
  const catalogs = records.sort((a, b) => a - b).map((count) => new Catalog(count, newFolder(), flags.queries));
  const known = new Map<string, Site>();
  const siteOf = (given: string): Site => {
    if (!known.has(given)) known.set(given, new Site(given, newFolder(), flags.queries));
    return known.get(given) as Site;
  };

  const machine = `${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}`;
  console.log(`${machine}. Runs of each timing: up to ${flags.runs}.\n`);
  const tables: Table[] = [];
  for (const name of chosen.length ? chosen : Object.keys(flags.all ? MEASURES : QUICK)) {
    const began = performance.now();
    const sites = (flags.site ?? ((flags.all && ALL_SITES[name]) || SMALL_SITES)).map(siteOf);
    console.error(`Measuring ${name}…`);
    for await (const table of MEASURES[name]({ ...flags, scratch, sites, catalogs })) {
      tables.push(table);
      console.log(toMarkdown(table));
    }
    console.error(`${name} took ${Math.round((performance.now() - began) / 1000)} s.\n`);
    // Written after each measure, so that a later failure loses nothing.
    if (flags.json) writeFileSync(flags.json, `${JSON.stringify({ machine, runs: flags.runs, tables }, null, 2)}\n`);
    if (flags.chart) writeFileSync(flags.chart, drawChart(tables.flatMap(({ ratios = [] }) => ratios)));
  }
}

await new Command('npm run bench --')
  .description('Time edge25 beside its peers, and print the tables as Markdown')
  .addArgument(new Argument('[measure...]', `default: ${Object.keys(QUICK).join(' ')}`).choices(Object.keys(MEASURES)))
  .option('--all', 'take in the large sites and a million records, and every measure unless some are named')
  .option('--site <name-or-folder>', `${[...SITES.keys()].join(', ')} or built pages; repeatable`, repeatable)
  .option('--records <n>', 'the size of a generated catalog; repeatable', repeatable)
  .option('--runs <n>', 'how often each timing is taken', wholeNumber(1, 99), 3)
  .option('--queries <n>', 'the most queries from each site', wholeNumber(20, 10_000), 600)
  .option('--seconds <n>', 'the length of the load test', wholeNumber(1, 600), 60)
  .option('--json <file>', 'also write the tables as JSON')
  .option('--chart <file>', 'also draw the ratios as SVG')
  .action((chosen: string[], flags: Flags) => withScratchFolder((scratch) => runBench(chosen, flags, scratch)))
  .parseAsync()
  .catch((error) => {
    console.error(describeFailure(error));
    process.exitCode = 1;
  });
