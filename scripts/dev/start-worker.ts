import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { distFile } from '../installed.ts';
import { withScratchFolder } from '../scratch-folder.ts';
import { UserError } from '../user-error.ts';
import { workerdConfig } from './workerd-config.ts';

export const LOOPBACK = '127.0.0.1';

export interface WorkerOptions {
  /** The output of `edge25 build`. KV reads its files in place, so an index of any size needs no loading. */
  folder: string;
  /** Any free port by default. */
  port?: number;
  token?: string;
  /** The loopback port of a server for every path that is not the Worker's. */
  pagesPort?: number;
}

export interface RunningWorker {
  /** Such as `http://127.0.0.1:8787`. */
  url: string;
  /** Empties the isolate's caches, so that the next request reads the folder's manifest again. */
  reset(): Promise<void>;
  stop(): Promise<void>;
  /** Resolves when workerd has ended, for any reason. */
  ended: Promise<unknown>;
}

/** The runtime that wrangler brings, which is the same program under every major version of Miniflare. */
function workerdPath(): string {
  return createRequire(createRequire(import.meta.url).resolve('wrangler/package.json'))('workerd').default;
}

/** workerd reports each socket on its control descriptor once it listens. */
async function listeningUrls(child: ChildProcess): Promise<Map<string, string>> {
  const urls = new Map<string, string>();
  for await (const line of createInterface(child.stdio[3] as Readable)) {
    const { event, socket, port } = JSON.parse(line);
    if (event === 'listen') urls.set(socket, `http://${LOOPBACK}:${port}`);
    if (urls.size === 2) return urls;
  }
  throw new UserError('workerd did not start. Its own message is above.');
}

async function launch(
  config: string,
  { folder, port = 0, token = '', pagesPort }: WorkerOptions,
): Promise<RunningWorker> {
  await writeFile(config, workerdConfig(pagesPort !== undefined));
  const flags = [
    `--import-path=${dirname(distFile('worker.js'))}`,
    `--directory-path=files=${resolve(folder)}`,
    `--socket-addr=http=${LOOPBACK}:${port}`,
    '--control-fd=3',
    ...(pagesPort === undefined ? [] : [`--external-addr=pages=${LOOPBACK}:${pagesPort}`]),
  ];
  const child = spawn(workerdPath(), ['serve', config, ...flags], {
    stdio: ['ignore', 2, 2, 'pipe'],
    env: { ...process.env, EDGE25_TOKEN: token },
  });
  await once(child, 'spawn');
  // On SIGTERM, workerd would wait for idle connections to close.
  const kill = (): boolean => child.kill('SIGKILL');
  process.prependOnceListener('exit', kill);
  const ended = once(child, 'exit').finally(() => process.off('exit', kill));
  const urls = await listeningUrls(child);
  return {
    url: urls.get('http') as string,
    ended,
    async reset(): Promise<void> {
      await fetch(urls.get('control') as string, { method: 'POST' });
    },
    async stop(): Promise<void> {
      kill();
      await ended;
    },
  };
}

/** Starts the Worker that `deploy` uploads, in workerd, with a KV binding over a built index. */
export const startWorker = (options: WorkerOptions): Promise<RunningWorker> =>
  withScratchFolder((scratch) => launch(join(scratch, 'config.capnp'), options));
