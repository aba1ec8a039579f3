import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { searchPath } from '../client.ts';
import { runCommand } from '../command.ts';
import { inTurn, type Measure, type Ratio, type Row } from '../measure.ts';
import { meteredIsolate } from '../metered-isolate.ts';
import { pagefindCommand, visitPagefind } from '../peers/pagefind.ts';
import { medianOf } from '../statistics.ts';

const TO_EDGE_MS = 50;
const COLD_READ_MS = 50;
const VISITORS = 25;

/** Counts each engine's dependent trips by running it, and then prices them by one model. */
export const visitor: Measure = async function* ({ sites }) {
  const rows: Row[] = [];
  const ratios: Ratio[] = [];
  for (const site of sites) {
    const queries = (await site.queries('terms')).slice(0, VISITORS);
    const values = await site.values();
    const bundle = join(site.folder, 'pagefind');
    await runCommand(pagefindCommand(site.source, bundle));
    const ours = await inTurn(queries, async (query) => {
      const isolate = meteredIsolate(values);
      const [script, reply] = [await isolate('/ui.js'), await isolate(searchPath(query))];
      const [scriptBytes, dataBytes] = [script, reply].map(({ body }) => gzipSync(body).length);
      return { fetches: 2, coldReads: script.rounds + reply.rounds, scriptBytes, dataBytes };
    });
    const theirs = await inTurn(queries, async (query) => {
      const visit = await visitPagefind(bundle, query);
      return { ...visit, coldReads: visit.fetches };
    });
    const figures = [ours, theirs].map((visits) => {
      const [fetches, coldReads] = [medianOf(visits, 'fetches'), medianOf(visits, 'coldReads')];
      const [data, script] = [medianOf(visits, 'dataBytes'), medianOf(visits, 'scriptBytes')];
      return { fetches, coldReads, wait: fetches * TO_EDGE_MS + coldReads * COLD_READ_MS, data, all: data + script };
    });
    const [base, peer] = figures;
    for (const [at, { fetches, coldReads, wait, data, all }] of figures.entries()) {
      rows.push({
        site: site.name,
        engine: ['edge25', 'Pagefind'][at],
        fetches,
        'cold reads': coldReads,
        ms: wait,
        'data kB': data / 1000,
        'with scripts kB': all / 1000,
        'ms ÷ ours': wait / base.wait,
        'data ÷ ours': data / base.data,
        'with scripts ÷ ours': all / base.all,
      });
    }
    ratios.push({ measure: 'First result, modelled', subject: site.name, times: peer.wait / base.wait });
  }
  yield { title: 'First result for a new visitor, modelled', rows, ratios };
};
