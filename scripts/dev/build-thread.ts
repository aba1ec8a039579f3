// The thread in which `dev` builds, so that pages are served and Ctrl-C is heard in the meantime.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { type BuiltSite, indexInputs } from '../build/build-site.ts';
import { FolderWriter } from '../build/folder-writer.ts';
import type { BuildFlags } from '../cli/build-flags.ts';
import { describeFailure } from '../cli/failure.ts';

export interface BuildJob {
  inputs: string[];
  flags: BuildFlags;
  folder: string;
}

export type BuildMessage = { progress: string } | { built: BuiltSite } | { failure: string };

const port = parentPort as MessagePort;
const { inputs, flags, folder } = workerData as BuildJob;
const send = (message: BuildMessage): void => port.postMessage(message);
let removeStale: (() => Promise<void>) | undefined;

port.on('message', async () => {
  try {
    // One build late, because requests that were under way at the last one still read the values before it.
    await removeStale?.();
    const written = await FolderWriter.write(folder, (sink) =>
      indexInputs(inputs, flags, sink, (progress) => send({ progress })),
    );
    removeStale = written.removeStale;
    send({ built: written.result });
  } catch (error) {
    send({ failure: describeFailure(error) });
  }
});
