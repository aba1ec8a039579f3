import type { RankingName } from '../../../src/ranking/parameters.ts';
import type { Hit, SearchResponse } from '../../../src/search/result.ts';
import { element, fill } from '../../../src/ui/dom.ts';
import { safeHref } from '../../../src/ui/links.ts';
import { snippetNodes } from '../../../src/ui/marks.ts';
import type { IndexInfo } from '../../../src/worker/index-info.ts';
import { counted } from '../../terminal.ts';
import { HOME_QUERY, SITE_PATH, type SiteInfo, tokenCookie } from '../routes.ts';
import { scoreBars } from './bars.ts';
import { Controls } from './controls.ts';

const HINT = 'Try a word, the start of one, a misspelling or a "quoted phrase". Each hit shows how it was scored.';

const byId = <Found extends HTMLElement>(id: string): Found => document.getElementById(id) as Found;
const query = byId<HTMLInputElement>('query');
const ranking = byId<HTMLSelectElement>('ranking');
const controls = new Controls(() => void search());
const token = new URLSearchParams(location.hash.slice(1)).get('token');
let site: SiteInfo = {};
let latest: AbortController | undefined;

async function ask<Body>(url: string, signal?: AbortSignal): Promise<[Body, Headers]> {
  const response = await fetch(url, { signal, headers: token ? { Authorization: `Bearer ${token}` } : {} });
  const body = await response.json();
  if (response.status === 401) throw new Error('The index is private. Add #token=TOKEN to this address.');
  if (!response.ok) throw new Error(body.error.message);
  return [body, response.headers];
}

/** Where `dev` serves the page that a hit links to, even if the hit's URL names the live site. */
function localHref(url: string): string | undefined {
  const href = safeHref(url);
  const link = href && new URL(href);
  if (!link || (link.origin !== location.origin && link.origin !== site.origin)) return href;
  // A page may have the name of one of the Worker's routes, which do not take a final slash.
  const path = link.pathname.replace(/^\/(search|health|info)$/, '$&/');
  return path + (link.pathname === '/' ? HOME_QUERY : link.search) + link.hash;
}

function hitItem(hit: Hit, best: number): HTMLElement {
  const url = hit.sections[0]?.url ?? hit.url;
  const headings = hit.sections.filter(({ title }) => title !== hit.title);
  return element(
    'li',
    {},
    element(
      'div',
      { class: 'heading' },
      element('a', { href: localHref(url) }, hit.title || hit.id),
      element('b', {}, hit.score.toFixed(2)),
      element('small', {}, url),
    ),
    element('p', {}, ...snippetNodes(hit.snippet ?? '')),
    element(
      'p',
      { class: 'sections' },
      ...headings.map(({ url, title }) => element('a', { href: localHref(url) }, title)),
    ),
    hit.explain && scoreBars(hit.explain, best),
  );
}

function summarize({ total, totalExact, corrected }: SearchResponse, headers: Headers, took: number): HTMLElement[] {
  const timing = (name: string): number => Number(headers.get('Server-Timing')?.match(`${name};desc=(\\d+)`)?.[1]);
  const stat = (label: string, value: string | number): HTMLElement =>
    element('span', {}, `${label} `, element('b', {}, value.toLocaleString()));
  return [
    stat('Results', `${total}${totalExact ? '' : '+'}`),
    ...(corrected ? [stat('Corrected to', corrected)] : []),
    stat('KV rounds', timing('rounds')),
    stat('keys', timing('reads')),
    stat('bytes', timing('bytes')),
    stat('ms', Math.round(took)),
    element('small', {}, timing('reads') === 0 && 'The Worker had every value in memory.'),
  ];
}

function showError(error: Error): void {
  if (error.name === 'AbortError') return;
  fill(byId('summary'), element('span', { class: 'error' }, error.message));
  fill(byId('hits'));
}

async function search(): Promise<void> {
  latest?.abort();
  latest = new AbortController();
  const q = query.value;
  const tuned = controls.parameters();
  byId('changes').hidden = tuned.length === 0;
  fill(byId('config'), JSON.stringify({ ranking: controls.tuning() }, null, 2));
  // So that Back from a hit returns to the query.
  history.replaceState(null, '', (q ? `/?${new URLSearchParams({ q })}` : '/') + location.hash);
  const fixed = Object.entries({ q, ranking: ranking.value, explain: 'true', cache: 'false' });
  const start = performance.now();
  try {
    const url = `/search?${new URLSearchParams([...fixed, ...tuned])}`;
    const [response, headers] = await ask<SearchResponse>(url, latest.signal);
    const best = Math.max(...response.hits.map(({ score }) => score));
    fill(byId('summary'), ...(q.trim() ? summarize(response, headers, performance.now() - start) : [HINT]));
    fill(byId('hits'), ...response.hits.map((hit) => hitItem(hit, best)));
  } catch (error) {
    showError(error as Error);
  }
}

async function refresh(): Promise<void> {
  try {
    const [[info], [served]] = await Promise.all([ask<IndexInfo>('/info'), ask<SiteInfo>(SITE_PATH)]);
    site = served;
    fill(byId('index'), `${counted(info.documents, 'page')} indexed`);
    fill(byId('sliders'), ...controls.sliders(info, ranking.value as RankingName));
    await search();
  } catch (error) {
    showError(error as Error);
  }
}

if (token) {
  document.querySelector('edge25-search')?.setAttribute('token', token);
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS in some browsers.
  document.cookie = `${tokenCookie(token)}; SameSite=Strict; Path=/`;
}
document.addEventListener('edge25-select', (event) => {
  const href = localHref((event as CustomEvent).detail.href ?? '');
  event.preventDefault();
  if (href) location.assign(href);
});
window.onhashchange = () => location.reload();
query.value = new URLSearchParams(location.search).get('q') ?? query.value;
query.oninput = search;
query.focus();
ranking.onchange = refresh;
byId('reset').onclick = () => {
  controls.reset();
  void refresh();
};
await refresh();
