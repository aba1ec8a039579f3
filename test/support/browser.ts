import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, describe, onTestFinished } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));

if (!executablePath && process.env.REQUIRE_BROWSER) throw new Error('No Chromium on PATH, and CHROMIUM is not set.');

/** Skipped on a machine with no browser, unless REQUIRE_BROWSER is set, as .ci/run does. */
export const describeInBrowser = describe.skipIf(!executablePath);

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** A page in a new profile, closed when the test ends. `problems` gathers uncaught errors and CSP violations. */
export async function newPage(options?: BrowserContextOptions) {
  browser ??= chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
  const context = await (await browser).newContext(options);
  onTestFinished(() => context.close());
  context.setDefaultTimeout(20_000);
  const page = await context.newPage();
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => {
    if (/Content.Security.Policy|TrustedHTML/i.test(message.text())) problems.push(message.text());
  });
  return { page, problems };
}

/** The site's own origin, apart from the Worker's. */
export async function startSite(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, stop };
}

export const packageFile = (name: string) => readFileSync(join('node_modules', name), 'utf8');

/** Each rule that axe-core finds broken, with the elements that break it. */
export async function axeViolations(page: Page) {
  await page.evaluate(packageFile('axe-core/axe.min.js'));
  return page.evaluate(`axe.run().then(({ violations }) =>
    violations.map(({ id, nodes }) => [id, ...nodes.map((node) => node.html + node.failureSummary)].join(' ')))`);
}
