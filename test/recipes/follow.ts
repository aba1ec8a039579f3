import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { defaultConfig } from '../../scripts/config/config.ts';
import { pagesListener } from '../../scripts/playground/pages-listener.ts';
import { newPage, startSite } from '../support/browser.ts';
import { runCli } from '../support/cli.ts';
import { readFiles, tempFolder, writeFiles } from '../support/folders.ts';
import { recipeFiles } from '../support/recipes.ts';
import { run } from '../support/run.ts';
import { startMiniflare } from '../support/workerd.ts';

export const WELCOME = '---\ntitle: Welcome\n---\n\nThis is the tea house.\n';
export const BREWING = `---
title: Brewing
---

How a good cup comes about.

## Water

Fill the kettle and let it boil.

## Steeping times

Leave the oolong in the gaiwan for a minute.
`;

export interface Generator {
  /** Where the generator is installed. */
  folder: string;
  command: [string, ...string[]];
  output: string;
  /** The path of a page to search from. */
  start: string;
}

const WIDGETS = {
  box: { button: 'edge25-search button:visible', input: 'edge25-search input:visible', mark: '[role=option] mark' },
  docsearch: { button: '.DocSearch-Button', input: '.DocSearch-Input', mark: '.DocSearch-Hit mark' },
};

/** Builds a site from a recipe's files, indexes it, and goes from its search box to a section. */
export async function follow(site: Generator, heading: string, widget: keyof typeof WIDGETS) {
  const worker = await startMiniflare([]);
  onTestFinished(worker.stop);
  const files = recipeFiles(heading, worker.url);
  writeFiles(site.folder, Object.entries(files));
  onTestFinished(() => {
    for (const path of Object.keys(files)) rmSync(join(site.folder, path));
  });
  await run(site.folder, ...site.command);
  const [output, index] = [join(site.folder, site.output), tempFolder()];
  expect(await runCli(['build', output, '--out', index])).toMatchObject({ code: 0 });
  for (const [key, value] of readFiles(index)) await worker.kv.put(key, value);
  const server = await startSite(pagesListener({ inputs: [output], config: defaultConfig(), token: '' }));
  onTestFinished(server.stop);

  const { page, problems } = await newPage();
  await page.route(/^https:/, (route) => route.abort());
  await page.goto(server.url + site.start, { waitUntil: 'networkidle' });
  const { button, input, mark } = WIDGETS[widget];
  await page.click(button);
  await page.fill(input, 'gaiwna');
  expect(await page.locator(mark).first().innerText()).toBe('gaiwan');
  await page.keyboard.press('Enter');
  await page.waitForURL(/\/brewing(\/|\.html)?#steeping-times$/);
  await page.locator('h2#steeping-times').waitFor();
  expect(new URL(page.url()).origin).toBe(server.url);
  expect(problems).toEqual([]);
}
