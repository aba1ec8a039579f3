import type { SearchRequest } from '../search/request.ts';
import type { SearchResult } from '../search/result.ts';

/** How a route turns a result into text. The text is what gets cached. */
export interface Rendering {
  /** Stands for the route and for everything, beyond the request, that `render` depends on. */
  key: string;
  render(result: SearchResult): string;
}

export interface Question {
  index: string;
  request: SearchRequest;
  rendering: Rendering;
  /** False bypasses every cache of results. */
  cache?: boolean;
}

export interface Answer {
  body: string;
  /** Absent when caches were bypassed. */
  reuse?: {
    /** Names the Worker's version, the index that answered and the request: equal keys have equal bodies. */
    key: string;
    /** In seconds. */
    maxAge: number;
  };
}
