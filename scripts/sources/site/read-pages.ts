import { existsSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import type { Selectors } from '../../config/config.ts';
import { UserError } from '../../user-error.ts';
import type { ProgressListener } from '../report.ts';
import type { PageFile } from './choose-files.ts';
import readBatch, { type Batch, type BatchResult, type FileOutcome } from './read-page.ts';

const BATCH_BYTES = 400_000;
/** The files of every batch in hand are open at once, and a process may be allowed only 1,024. */
const MAX_BATCH_FILES = 16;
/** A thread must start and warm up before it helps, so each needs this much HTML to pay for itself. */
const BYTES_PER_THREAD = 8_000_000;
/** For about this much HTML, V8's compiler keeps a core of its own busy. */
const WARM_UP_BYTES = 24_000_000;
/** So much source may stay in memory until its pages are indexed. */
const MAX_KEPT_BYTES = 32_000_000;
const MAX_THREADS = 7;
/** A thread needs work in hand while the main thread is busy with a batch of its own. */
const BATCHES_IN_HAND = 6;
/** Markdown takes about this much longer to read than HTML of the same size. */
const MARKDOWN_COST = 8;
/** What a file costs whatever its size, in bytes of HTML. */
const FILE_COST = 2000;
const SIZE_SAMPLES = 64;

/** The work of reading one of the files, in bytes of HTML. */
function usualCost(files: PageFile[]): number {
  const step = Math.ceil(files.length / SIZE_SAMPLES);
  const costs = files
    .filter((_, index) => index % step === 0)
    .map(
      ({ file, markdown }) => (statSync(file, { throwIfNoEntry: false })?.size ?? 0) * (markdown ? MARKDOWN_COST : 1),
    );
  return FILE_COST + costs.reduce((sum, cost) => sum + cost, 0) / (costs.length || 1);
}

function batchesOf(files: PageFile[], fileCost: number): PageFile[][] {
  const size = Math.min(MAX_BATCH_FILES, Math.ceil(BATCH_BYTES / fileCost));
  return Array.from({ length: Math.ceil(files.length / size) }, (_, index) =>
    files.slice(index * size, (index + 1) * size),
  );
}

function threadsFor(cost: number): number {
  const freeCores = availableParallelism() - (cost < WARM_UP_BYTES ? 2 : 1);
  return Math.min(freeCores, Math.floor(cost / BYTES_PER_THREAD), MAX_THREADS);
}

/** Reads the files on this thread and, when there are enough of them, on others. The outcomes keep the files' order. */
export async function readPages(
  files: PageFile[],
  selectors: Selectors,
  onProgress: ProgressListener,
): Promise<FileOutcome[]> {
  const fileCost = usualCost(files);
  const cost = fileCost * files.length;
  const batches = batchesOf(files, fileCost);
  const results: BatchResult[] = [];
  let [next, done, failed] = [0, 0, false];
  const drain = async (read: (batch: Batch) => Promise<BatchResult>): Promise<void> => {
    while (next < batches.length && !failed) {
      const index = next++;
      results[index] = await read({ files: batches[index], selectors });
      failed ||= results[index].some((result) => 'error' in result);
      done += batches[index].length;
      onProgress(done, files.length);
      await setImmediate();
    }
  };
  // The copy frees each page's source, which slices of it would keep in memory.
  const readHere = cost < MAX_KEPT_BYTES ? readBatch : async (batch: Batch) => structuredClone(await readBatch(batch));
  // One batch's files are read from the disk while another's are parsed.
  const drainHere = (): Promise<unknown> => Promise.all([drain(readHere), drain(readHere)]);

  // Only the bundle has the threads' script.
  const script = new URL('./page-reader.js', import.meta.url);
  const threads = threadsFor(cost);
  if (threads > 0 && existsSync(script)) {
    const { Tinypool } = await import('tinypool');
    const pool = new Tinypool({
      filename: script.href,
      minThreads: threads,
      maxThreads: threads,
      concurrentTasksPerWorker: BATCHES_IN_HAND,
    });
    try {
      const elsewhere = Array.from({ length: threads * BATCHES_IN_HAND }, () => drain((batch) => pool.run(batch)));
      await Promise.all([...elsewhere, drainHere()]);
    } finally {
      await pool.destroy();
    }
  } else {
    await drainHere();
  }
  return results.flat().map((result) => {
    if ('error' in result) throw new UserError(result.error);
    return result;
  });
}
