import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { DevFlags } from '../cli/dev.ts';
import { describeFailure } from '../cli/failure.ts';
import { CONFIG_FILE } from '../config/load.ts';
import { type DevSite, pagesListener } from '../playground/pages-listener.ts';
import { withScratchFolder } from '../scratch-folder.ts';
import { UserError } from '../user-error.ts';
import { Builder } from './builder.ts';
import { LOOPBACK, startWorker } from './start-worker.ts';
import { Watcher } from './watcher.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const SIGNAL_GRACE_MS = 200;

async function listen(server: Server, port: number): Promise<number> {
  await once(server.listen(port, LOOPBACK), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Tried before the build, which may be long. */
async function checkPort(port: number): Promise<void> {
  const probe = createServer();
  await listen(probe, port).catch(({ code }: NodeJS.ErrnoException) => {
    const problem = code === 'EADDRINUSE' ? 'is already in use' : `cannot be opened (${code})`;
    throw new UserError(`Port ${port} ${problem}. Choose another with --port, or any free one with --port 0.`);
  });
  await once(probe.close(), 'close');
}

async function run(inputs: string[], flags: DevFlags, folder: string, builder: Builder): Promise<void> {
  await checkPort(flags.port);
  const watcher = new Watcher([...inputs, flags.config ?? CONFIG_FILE]);
  watcher.restart();
  const first = await builder.build();
  if (!first) return;

  const givenToken = process.env.EDGE25_TOKEN?.trim();
  const token = givenToken || randomBytes(16).toString('hex');
  const site: DevSite = { inputs, config: first.config, token };
  const pagesPort = await listen(createServer(pagesListener(site)), 0);
  const worker = await startWorker({ folder, port: flags.port, token, pagesPort });
  const announce = (): void => {
    // A token from the environment may be the real one, which must not reach a log.
    const showToken = site.config.private && !givenToken;
    if (site.config.private) {
      console.error(`The index is private. Send "Authorization: Bearer ${showToken ? token : '$EDGE25_TOKEN'}".`);
    }
    console.log(`Search is at ${worker.url}/${showToken ? `#token=${token}` : ''}`);
  };
  announce();

  const rebuildForever = async (): Promise<never> => {
    for (;;) {
      await watcher.changed();
      watcher.restart();
      const wasPrivate = site.config.private;
      const built = await builder.build();
      if (!built) console.error('Still serving the last index that built.');
      else await worker.reset();
      site.config = built?.config ?? site.config;
      if (site.config.private && !wasPrivate) announce();
    }
  };
  await Promise.race([rebuildForever(), worker.ended]);
  // Ctrl-C reaches workerd too, and may reach it first.
  await sleep(SIGNAL_GRACE_MS);
  throw new UserError('workerd has stopped.');
}

/** `edge25 dev`. It ends the process, on a signal or a failure, and workerd ends with the process. */
export async function serve(inputs: string[], flags: DevFlags): Promise<never> {
  const signalled = new Promise<number>((resolve) => {
    for (const signal of SIGNALS) process.on(signal, () => resolve(0));
  });
  return withScratchFolder(async (folder) => {
    const builder = new Builder({ inputs, flags, folder });
    const failed = run(inputs, flags, folder, builder)
      .catch((error) => console.error(describeFailure(error)))
      .then(() => 1);
    const code = await Promise.race([signalled, failed]);
    await builder.stop();
    process.exit(code);
  });
}
