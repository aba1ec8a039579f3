import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { BuiltSite } from '../build/build-site.ts';
import { withProgress } from '../build/progress.ts';
import { formatSummary } from '../build/summary.ts';
import { describeFailure } from '../cli/failure.ts';
import { distFile } from '../installed.ts';
import type { BuildJob, BuildMessage } from './build-thread.ts';

/** Runs one job again and again, in a thread that stays warm between builds. */
export class Builder {
  private readonly job: BuildJob;
  private thread: Worker | undefined;

  constructor(job: BuildJob) {
    this.job = job;
  }

  /** Prints the summary or the failure. After a failure, the folder holds what it held before. */
  async build(): Promise<BuiltSite | undefined> {
    const outcome = await withProgress((show) => this.run(show));
    console.error('built' in outcome ? formatSummary(outcome.built, this.job.flags) : outcome.failure);
    return 'built' in outcome ? outcome.built : undefined;
  }

  async stop(): Promise<void> {
    await this.thread?.terminate();
  }

  private async run(show: (line: string) => void): Promise<Exclude<BuildMessage, { progress: string }>> {
    this.thread ??= new Worker(distFile('build-thread.js'), { workerData: this.job });
    const messages = on(this.thread, 'message');
    this.thread.postMessage('build');
    try {
      for (;;) {
        const [message] = (await messages.next()).value as [BuildMessage];
        if (!('progress' in message)) return message;
        show(message.progress);
      }
    } catch (error) {
      this.thread = undefined;
      return { failure: describeFailure(error) };
    } finally {
      await messages.return?.();
    }
  }
}
