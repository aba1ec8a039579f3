import { readFileSync } from 'node:fs';

const sections = readFileSync('docs/recipes.md', 'utf8').split(/^#+ /m);

/** The code blocks under a heading of docs/recipes.md, by the file that each names in its first line. */
function filesUnder(heading: string) {
  const section = sections.find((text) => text.startsWith(`${heading}\n`)) ?? '';
  const blocks = [...section.matchAll(/^```\w+\n(?:\/\/|<!--) (\S+).*\n([^`]+)^```/gm)];
  if (blocks.length === 0) throw new Error(`docs/recipes.md has no files under "${heading}".`);
  return blocks.map(([, path, code]) => [path, code]);
}

/** A recipe's files as a reader would copy them, for the Worker at `workerUrl`. */
export function recipeFiles(heading: string, workerUrl: string): Record<string, string> {
  const [transform] = /\(client\) =>.*\}\)(?=,\n\}\);)/s.exec(filesUnder('With @docsearch/js')[0][1]) ?? [];
  const filled = (code: string) => code.replace('TRANSFORM', `${transform}`).replaceAll('https://WORKER', workerUrl);
  return Object.fromEntries(filesUnder(heading).map(([path, code]) => [path, filled(code)]));
}
