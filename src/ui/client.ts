import type { RankingName } from '../search/request.ts';
import type { SearchResponse } from '../search/result.ts';

export type { Hit, SearchResponse, SectionHit } from '../search/result.ts';

export interface ClientOptions {
  /** Where the Worker is, such as `https://search.example.com`, with the path if it is mounted under one. */
  endpoint: string;
  /** A named index. */
  index?: string;
  /** The bearer token of a private index. */
  token?: string;
  /** Stands in for the global `fetch`: a service binding's, for example. */
  fetch?: (url: string, init: RequestInit) => Response | Promise<Response>;
}

/** The parameters of `GET /search`, by the same names. */
export interface SearchOptions {
  limit?: number;
  offset?: number;
  match?: 'all';
  exclude?: string[];
  /** `key:value` conditions: OR within a key, AND across keys. */
  filter?: string[];
  /** Like `filter`, but passed over where the index lacks the key or the value. */
  scope?: string[];
  facets?: string[];
  /** A key, after `-` for descending order. */
  sort?: string;
  /** Each is `key:value:factor`. */
  boost?: string[];
  ranking?: RankingName;
  explain?: boolean;
  snippets?: boolean;
  cache?: boolean;
  signal?: AbortSignal;
}

export interface SearchClient {
  search(query: string, options?: SearchOptions): Promise<SearchResponse>;
}

/** The Worker refused the request or failed. */
export class SearchError extends Error {
  override name = 'SearchError';
  readonly status: number;
  readonly code: string;

  constructor(status: number, code: string, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

type Reply = SearchResponse & { error?: { code: string; message: string } };

export function createClient({ endpoint, index, token, fetch: send = fetch }: ClientOptions): SearchClient {
  return {
    async search(query: string, { signal, facets, ...options }: SearchOptions = {}): Promise<SearchResponse> {
      const parameters = new URLSearchParams({ q: query });
      for (const [name, values] of Object.entries({ index, facets: facets?.join(), ...options })) {
        for (const value of [values ?? []].flat()) if (value !== '') parameters.append(name, `${value}`);
      }
      // With no token there is no header, so a browser on another origin needs no preflight.
      const headers: Record<string, string> = token ? { Authorization: `Bearer ${token}` } : {};
      const response = await send(`${endpoint.replace(/\/$/, '')}/search?${parameters}`, { signal, headers });
      const reply = (await response.json().catch(() => signal?.throwIfAborted())) as Reply | undefined;
      if (response.ok && reply?.hits) return reply;
      const { code, message } = reply?.error ?? { code: 'bad_reply', message: `${endpoint} did not answer as edge25.` };
      throw new SearchError(response.status, code, message);
    },
  };
}
