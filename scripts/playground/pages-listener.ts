import { readFile } from 'node:fs/promises';
import type { IncomingMessage, RequestListener } from 'node:http';
import { lookup } from 'mrmime';
import { describeFailure } from '../cli/failure.ts';
import type { Config } from '../config/config.ts';
import { distFile } from '../installed.ts';
import { ASSET_PATH, HOME_QUERY, SITE_PATH, type SiteInfo, tokenCookie } from './routes.ts';
import { fileIn } from './site-files.ts';
import type { Served, SitePages } from './site-pages.ts';

/** What `dev` is serving. `config` is replaced at each rebuild, so read it for each request. */
export interface DevSite {
  inputs: string[];
  config: Config;
  /** Opens the index while `config.private` is set. */
  token: string;
}

type Reply = Served & { status?: number };

/** Any other name that leads here belongs to someone else's site, which must not read the user's files. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|([\w-]+\.)*localhost)(:\d+)?$/i;

const refusal = (status: number, body: string): Reply => ({ status, type: 'text/plain; charset=utf-8', body });

async function playgroundFile(name: string): Promise<Reply> {
  const file = fileIn(distFile('playground'), name);
  return file ? { type: `${lookup(name)}; charset=utf-8`, body: await readFile(file) } : refusal(404, 'No such file.');
}

function siteInfo({ baseUrl = '' }: Config): Reply {
  const info: SiteInfo = URL.canParse(baseUrl) ? { origin: new URL(baseUrl).origin } : {};
  return { type: 'application/json', body: JSON.stringify(info) };
}

/** Answers, in Node and on the Worker's port, every path that is not the Worker's. */
export function pagesListener(site: DevSite): RequestListener {
  const opened = new WeakMap<Config, SitePages>();

  async function answer({ url = '/', headers }: IncomingMessage): Promise<Reply> {
    const { inputs, config, token } = site;
    const [path] = url.split('?');
    if (path === '/' && url !== `/${HOME_QUERY}`) return playgroundFile('index.html');
    if (path === SITE_PATH) return siteInfo(config);
    if (path.startsWith(ASSET_PATH)) return playgroundFile(path.slice(ASSET_PATH.length));
    if (!LOOPBACK_HOST.test(headers.host ?? ''))
      return refusal(403, 'Pages are served to 127.0.0.1 and localhost only.');
    if (config.private && !headers.cookie?.split('; ').includes(tokenCookie(token))) {
      return refusal(401, 'The index is private. Open the playground with its #token first.');
    }
    // Opened at the first click on a hit, so that it costs `dev` no start-up time.
    const pages = opened.get(config) ?? (await (await import('./site-pages.ts')).SitePages.open(inputs, config));
    opened.set(config, pages);
    return (await pages.find(path)) ?? refusal(404, `The input has no page at ${path}`);
  }

  return async (request, response) => {
    const reply = await answer(request).catch((error) => refusal(500, describeFailure(error)));
    response.writeHead(reply.status ?? 200, {
      'Content-Type': reply.type,
      'Cache-Control': 'no-store',
      ...(reply.isPreview && { 'Content-Security-Policy': "script-src 'none'" }),
    });
    response.end(reply.body);
  };
}
