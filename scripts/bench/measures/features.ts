import { sample, seededRandom } from '../../evaluate/random.ts';
import { type Call, uncachedPath } from '../client.ts';
import type { Corpus, Site } from '../corpus.ts';
import { inTurn, type Measure, type Row, type Table, warmUp } from '../measure.ts';
import { latencyOf } from '../statistics.ts';
import { Workerd } from '../workerd.ts';

const QUERIES = 50;
const CALLS_AT_A_TIME = 2;
const CJK_RUN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]{4}/u;
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

/** Gives a feature's calls for one pass. */
type Feature = () => Call[];
type Features = Record<string, Feature>;

function calls(queries: string[], more?: string): Feature {
  return () => queries.slice(0, QUERIES).map((query) => uncachedPath(query, more));
}

/** The protocol cannot bypass the caches, so each pass asks for snippets of another length and misses them. */
function docSearchCalls(queries: string[]): Feature {
  let words = 10;
  return () => {
    const attributesToSnippet = [`content:${words++}`];
    return queries.slice(0, QUERIES).map((query) => ({
      path: '/1/indexes/*/queries',
      body: { requests: [{ indexName: 'default', query, hitsPerPage: 20, attributesToSnippet }] },
    }));
  };
}

async function siteFeatures(site: Site): Promise<Features> {
  const terms = await site.queries('terms');
  const texts = sample(await site.pages(), Infinity, seededRandom(6)).map(({ text }) => text);
  const passages = texts
    .map((text) => text.replaceAll('"', '').split(/\s+/, 50).slice(20))
    .filter(({ length }) => length === 30);
  const quote = (words: number): string[] =>
    passages.map((passage) => passage.slice(0, words).join(' ').slice(0, 1000));
  return {
    terms: calls(terms),
    prefixes: calls(await site.queries('prefixes')),
    'one-letter prefixes': calls(LETTERS),
    typos: calls(await site.queries('typos')),
    'three-word phrases': calls(quote(3).map((phrase) => `"${phrase}"`)),
    '10 words': calls(quote(10)),
    '30 words': calls(quote(30)),
    'match=all': calls(terms, 'match=all'),
    exclude: calls(terms, 'exclude=example'),
    'limit=100': calls(terms, 'limit=100'),
    'offset=990': calls(terms, 'offset=990'),
    explain: calls(terms, 'explain=true'),
    CJK: calls(texts.flatMap((text) => CJK_RUN.exec(text) ?? [])),
    'DocSearch, with a local Cache API miss': docSearchCalls(terms),
  };
}

async function catalogFeatures(catalog: Corpus): Promise<Features> {
  const queries = await catalog.queries();
  return {
    words: calls(queries),
    'one-letter prefixes': calls(LETTERS),
    'broad filter': calls(queries, 'filter=category:category0'),
    'narrow filter': calls(queries, 'filter=brand:brand500'),
    range: calls(queries, 'filter=price:100..200'),
    facets: calls(queries, 'facets=category,brand'),
    sort: calls(queries, 'sort=-price'),
    boost: calls(queries, 'boost=category:category1:2'),
    'browse with facets and sort': () =>
      Array.from({ length: 20 }, (_, at) => uncachedPath('', `filter=category:category${at}&facets=brand&sort=price`)),
    'offset=990': calls(queries, 'offset=990'),
  };
}

async function timeFeatures<Subject extends Corpus>(
  title: string,
  subjects: Subject[],
  featuresOf: (subject: Subject) => Promise<Features>,
  runs: number,
): Promise<Table> {
  const rows = new Map<string, Row>();
  for (const subject of subjects) {
    await using workerd = await Workerd.start(['edge25']);
    await workerd.put(await subject.values());
    const [client] = workerd.clients;
    const all = Object.entries(await featuresOf(subject));
    // A large index does not fit the isolate's memory, so a few calls at a time are run once to bring in their values.
    const timeWarm = async (callsIn: Feature): Promise<number[]> => {
      const [first, second] = [callsIn(), callsIn()];
      const times: number[] = [];
      for (let at = 0; at < first.length; at += CALLS_AT_A_TIME) {
        await inTurn(first.slice(at, at + CALLS_AT_A_TIME), (call) => client.send(call));
        times.push(...(await client.time(second.slice(at, at + CALLS_AT_A_TIME))));
      }
      return times;
    };
    await warmUp(() => inTurn(all, ([, callsIn]) => timeWarm(callsIn)));
    for (const [feature, callsIn] of all) {
      const warmed = await inTurn(Array(runs), () => timeWarm(callsIn));
      const { mean, p99 } = warmed[0].length ? latencyOf(warmed) : { mean: null, p99: null };
      rows.set(feature, {
        feature,
        ...rows.get(feature),
        [`${subject.name}, mean`]: mean,
        [`${subject.name}, most`]: p99,
      });
    }
  }
  return { title, rows: [...rows.values()] };
}

/** Each kind of request in workerd, warm, with no cache of results. */
export const features: Measure = async function* ({ sites, catalogs, runs }) {
  yield await timeFeatures('Features on sites, warm ms', sites, siteFeatures, runs);
  yield await timeFeatures('Features on catalogs, warm ms', catalogs.slice(0, 2), catalogFeatures, runs);
};
