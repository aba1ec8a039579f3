const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'" };

/** A snippet's text, unescaped: plain and marked runs by turns, starting with a plain one. */
export function snippetRuns(snippet: string): string[] {
  return snippet.split(/<\/?mark>/).map((run) => run.replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => ENTITIES[name]));
}
