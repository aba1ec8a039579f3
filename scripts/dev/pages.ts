import type { RequestListener } from 'node:http';
import type { Config } from '../config/config.ts';

/** What `dev` is serving. `config` is replaced at each rebuild, so read it for each request. */
export interface DevSite {
  inputs: string[];
  config: Config;
  /** Opens the index while `config.private` is set. */
  token: string;
}

/** Answers, in Node and on the Worker's port, every path that is not the Worker's. */
export function pagesListener(_site: DevSite): RequestListener {
  return (request, response) => {
    response.writeHead(request.url === '/' ? 200 : 404, { 'Content-Type': 'text/plain' });
    response.end('Try /search?q=TEXT\n');
  };
}
