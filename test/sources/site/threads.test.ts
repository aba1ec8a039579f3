import { expect, test } from 'vitest';
import { runCli } from '../../support/cli.ts';
import { readFiles, tempFolder, writeFiles } from '../../support/folders.ts';
import { article } from '../site.ts';

const siteOf = (padding) =>
  tempFolder(
    Object.fromEntries(
      Array.from({ length: 200 }, (_, i) => [`${i}.html`, article(`Page ${i}`, `word${i}<!--${padding}-->`)]),
    ),
  );

test('a site large enough for threads gives the same index, and an error on one leaves it whole', async () => {
  const [small, large, first, second] = [siteOf(''), siteOf('x'.repeat(150_000)), tempFolder(), tempFolder()];
  expect((await runCli(['build', small, '--out', first])).code).toBe(0);
  expect((await runCli(['build', large, '--out', second])).code).toBe(0);
  expect(readFiles(second)).toEqual(readFiles(first));

  writeFiles(large, [['0.html', '\0']]);
  expect(await runCli(['build', large, '--out', second])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/0\.html, line 1/),
  });
  expect(readFiles(second)).toEqual(readFiles(first));
});
