import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { queryFolder } from '../../scripts/query/query-folder.ts';
import { runCli } from '../support/cli.ts';
import { tempFolder } from '../support/folders.ts';

// Tiny sites, each modelled on a fault reported against another search tool. The expected results are model-labelled.
const cases = JSON.parse(readFileSync(new URL('../data/cases.json', import.meta.url), 'utf8'));

test.each(cases.map((entry) => [entry.name, entry]))('%s', async (_, { files, checks, flags = [], latin1 = [] }) => {
  const saved = Object.entries(files).map(([path, text]) => [
    path,
    Buffer.from(text, latin1.includes(path) ? 'latin1' : 'utf8'),
  ]);
  const out = tempFolder();
  expect(await runCli(['build', tempFolder(Object.fromEntries(saved)), '--out', out, ...flags])).toMatchObject({
    code: 0,
  });

  for (const { query, first, excludes = [], title, anchor, textExcludes = [], htmlExcludes = [] } of checks) {
    const { hits, corrected } = JSON.parse(await queryFolder(out, [['q', query]], true));
    expect(corrected, query).toBeUndefined();
    expect(hits[0]?.url, query).toBe(first);
    for (const url of excludes) expect(hits.map((hit) => hit.url)).not.toContain(url);
    if (title) expect(hits[0].title).toBe(title);
    if (anchor) expect(hits[0].sections[0].url.split('#')[1]).toBe(anchor);
    const snippets = hits.map((hit) => hit.snippet).join(' ');
    const titles = hits.flatMap((hit) => [hit, ...hit.sections]).map((part) => part.title);
    for (const text of textExcludes) expect(`${titles} ${snippets}`).not.toContain(text);
    for (const markup of htmlExcludes) expect(snippets).not.toContain(markup);
  }
});
