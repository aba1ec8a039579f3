import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../../evaluate/metrics.ts';
import { EDGE25, runCommand } from '../command.ts';
import { filesUnder } from '../corpus.ts';
import { alternate, type Measure, type Ratio, type Row } from '../measure.ts';
import { pagefindCommand } from '../peers/pagefind.ts';
import { medianOf } from '../statistics.ts';

const ENGINES = [
  { engine: 'edge25', command: (site: string, out: string): string[] => [...EDGE25, 'build', site, '--out', out] },
  { engine: 'Pagefind', command: pagefindCommand },
];

/** Whole processes, each writing into an empty folder. */
export const build: Measure = async function* ({ sites, runs }) {
  const rows: Row[] = [];
  const ratios: Ratio[] = [];
  for (const site of sites) {
    const out = join(site.folder, 'built');
    const pages = filesUnder(site.source).filter((file) => file.endsWith('.html'));
    const results = await alternate(runs, ENGINES, async ({ command }) => {
      // Otherwise whichever engine goes first would wait for the disk on behalf of both.
      for (const page of pages) readFileSync(page);
      const usage = await runCommand(command(site.source, out));
      // Pagefind writes its scripts, styles and WebAssembly beside its index.
      const files = filesUnder(out).filter((file) => !/\.(js|css|pagefind)$/.test(file));
      const size = { bytes: sum(files.map((file) => statSync(file).size)), files: files.length };
      rmSync(out, { recursive: true });
      return { ...usage, ...size };
    });
    const [ours, theirs] = results;
    for (const [at, result] of results.entries()) {
      rows.push({
        site: site.name,
        engine: ENGINES[at].engine,
        runs: result.length,
        seconds: medianOf(result, 'seconds'),
        'CPU seconds': medianOf(result, 'cpuSeconds'),
        'peak MB': medianOf(result, 'megabytes'),
        'index MB': result[0].bytes / 1e6,
        files: result[0].files,
        'seconds ÷ ours': medianOf(result, 'seconds') / medianOf(ours, 'seconds'),
        'peak ÷ ours': medianOf(result, 'megabytes') / medianOf(ours, 'megabytes'),
      });
    }
    ratios.push({
      measure: 'Build',
      subject: site.name,
      times: medianOf(theirs, 'seconds') / medianOf(ours, 'seconds'),
    });
  }
  yield { title: 'Build and index size', rows, ratios };
};
