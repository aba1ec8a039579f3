import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { Client, searchPath } from '../client.ts';
import { EDGE25, runCommand } from '../command.ts';
import type { Site } from '../corpus.ts';
import { inTurn, type Measure, repeat } from '../measure.ts';
import { median, medianOf, millisecondsOf } from '../statistics.ts';

const POLL_MS = 20;
const PATIENCE_MS = 300_000;
const JUDGED_QUERIES = 150;

/** Seconds from starting `edge25 dev` to its first answer, and from saving a page to finding it. */
async function timeDev(folder: string): Promise<{ start: number; rebuild: number }> {
  const added = join(folder, 'added-page.html');
  const began = performance.now();
  const [node, ...cli] = EDGE25;
  const dev = spawn(node, [...cli, 'dev', folder, '--port', '0'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const ended = once(dev, 'close');
  try {
    for await (const line of createInterface(dev.stdout)) {
      const port = /127\.0\.0\.1:(\d+)/.exec(line)?.[1];
      if (!port) continue;
      const client = new Client(port);
      const isFound = async (): Promise<boolean> =>
        (await client.send(searchPath('zyzzyvas'))).body.includes('added-page');
      await isFound();
      const start = performance.now() - began;
      const rebuild = await millisecondsOf(async () => {
        writeFileSync(added, '<title>Zyzzyvas</title><main><h1>Zyzzyvas</h1><p>Weevils.</p></main>');
        const signal = AbortSignal.timeout(PATIENCE_MS);
        while (!(await isFound())) await setTimeout(POLL_MS, undefined, { signal });
      });
      return { start: start / 1000, rebuild: rebuild / 1000 };
    }
    throw new Error(`edge25 dev ended without serving ${folder}.`);
  } finally {
    dev.kill();
    await ended;
    rmSync(added, { force: true });
  }
}

async function writeJudgments(site: Site): Promise<string> {
  const file = join(site.folder, 'judgments.tsv');
  const judgments = (await site.judgments()).slice(0, JUDGED_QUERIES);
  const lines = judgments.map(({ query, grades }) => `${query}\t${[...grades.keys()].map(encodeURI).join(' ')}`);
  writeFileSync(file, lines.join('\n'));
  return file;
}

/** Whole processes, as a user waits for them. `dev` runs on a copy of the site. */
export const commands: Measure = async function* ({ sites, runs }) {
  const rows = await inTurn(sites, async (site) => {
    const [index, judgments, [query]] = [await site.indexFolder(), await writeJudgments(site), await site.queries()];
    const secondsOf = async (...command: string[]): Promise<number> =>
      median(await repeat(runs, async () => (await runCommand([...EDGE25, ...command])).seconds));
    const copy = join(site.folder, 'copy');
    cpSync(site.source, copy, { recursive: true });
    const dev = await repeat(runs, () => timeDev(copy));
    return {
      site: site.name,
      '--help': await secondsOf('--help'),
      query: await secondsOf('query', index, '--', query),
      'dev start': medianOf(dev, 'start'),
      'dev rebuild': medianOf(dev, 'rebuild'),
      eval: await secondsOf('eval', index, judgments),
      tune: await secondsOf('tune', index, judgments),
    };
  });
  yield { title: `Commands, seconds (eval and tune on up to ${JUDGED_QUERIES} queries)`, rows };
};
