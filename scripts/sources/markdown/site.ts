import type { GeneratorName } from '../../config/config.ts';

/** What decides the URLs of a Markdown tree. It is plain data, because it is sent to other threads. */
export interface MarkdownSite {
  generator: GeneratorName;
  /** Whether only its pages point to that generator. */
  guessed?: boolean;
  /** The folder within the input that holds the pages, with a final slash, or nothing for the input itself. */
  folder: string;
  /** The folders that have an `index.md`, each with a final slash. */
  indexed?: Set<string>;
  /** The path that the generator's configuration serves the site under. */
  base?: string;
  /** What ends a page's URL, where a configuration chooses it. */
  ending?: '' | '/' | '.html';
  /** Pairs of the start of a path and what it is served as. The first that fits applies. */
  rewrites?: [string, string][];
  /** Jekyll's pattern for the URLs of posts. */
  permalink?: string;
}
