import { uncachedPath } from '../client.ts';
import type { Measure } from '../measure.ts';
import { miniSearchValues } from '../peers/minisearch.ts';
import { type Contender, race } from '../race.ts';
import { Workerd } from '../workerd.ts';

const NAMES = ['edge25', 'D1 FTS5', 'MiniSearch from KV, no snippets'];

/** Whole responses in workerd, with the index in memory and no cache of results. */
export const warm: Measure = async function* ({ sites, runs }) {
  for (const site of sites) {
    const pages = await site.pages();
    await using workerd = await Workerd.start(['edge25', 'd1', 'minisearch']);
    await workerd.put([...(await site.values()), ...miniSearchValues(pages)]);
    await workerd.clients[1].send({ path: '/load', body: pages });
    const contenders = workerd.clients.map(
      (client, at): Contender => ({
        name: NAMES[at],
        find: async (query) =>
          JSON.parse((await client.send(uncachedPath(query))).body).hits.map(({ id }: { id: string }) => id),
        time: (queries) => client.time(queries.map((query) => uncachedPath(query))),
      }),
    );
    yield await race('Warm response in workerd', site, contenders, runs);
  }
};
