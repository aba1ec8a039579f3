import { HASH_BYTES, VALUE_PREFIX } from '../../src/format/keys.ts';
import { UserError } from '../user-error.ts';
import { HOLD_PREFIX } from './hold.ts';
import { isAtRisk, isDue, type Marks, readMarks, writeMarks } from './marks.ts';
import type { Namespace } from './namespace.ts';
import { keysNeededBy, manifestsIn, readChains } from './stored-index.ts';
import { SWEEP_LIMIT } from './timing.ts';

const VALUE_KEY = new RegExp(`^${VALUE_PREFIX}[0-9a-f]{${HASH_BYTES * 2}}$`);
/** Small enough that the free plan's daily deletes can be used up to the last hundred. */
const DELETE_BATCH = 100;

export interface CleanUpResult {
  marked: number;
  deleted: number;
  /** Why the clean-up did less than it could. The next one goes on from there. */
  obstacle?: string;
}

export interface CleanUpOptions {
  /** Values that the caller has just made live. Its own read of the manifests may not show that yet. */
  justPublished?: Set<string>;
  dryRun?: boolean;
}

export async function listValues(kv: Namespace): Promise<Set<string>> {
  return new Set([...(await kv.list(VALUE_PREFIX)).keys()].filter((key) => VALUE_KEY.test(key)));
}

/** Deletes in batches until one fails, and tells how many are surely gone. */
async function sweep(kv: Namespace, keys: string[], deadline: number): Promise<Omit<CleanUpResult, 'marked'>> {
  for (let deleted = 0; deleted < keys.length; deleted += DELETE_BATCH) {
    try {
      await kv.delete(keys.slice(deleted, deleted + DELETE_BATCH), deadline);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { deleted, obstacle: error.message };
    }
  }
  return { deleted: keys.length };
}

/** Marks the values that no index needs, and deletes those whose marks are due. It costs at most one write. */
export async function cleanUp(kv: Namespace, options: CleanUpOptions = {}): Promise<CleanUpResult> {
  const { justPublished = new Set(), dryRun } = options;
  const stored = await listValues(kv);
  const startedAt = Date.now();
  const deadline = startedAt + SWEEP_LIMIT;
  const [marks, indexes, holds] = await Promise.all([readMarks(kv), readChains(kv), readChains(kv, HOLD_PREFIX)]);
  const unreadable = [...indexes, ...holds].find((chain) => !chain.readable);
  if (unreadable) {
    const obstacle = `"${unreadable.name}" has a manifest that is damaged or of another version, so any value may be in use.`;
    return { marked: 0, deleted: 0, obstacle };
  }

  const needed = keysNeededBy([...indexes, ...holds].flatMap(manifestsIn));
  const unused = (key: string): boolean => !needed.has(key) && !justPublished.has(key);
  const due = [...marks].flatMap(([key, mark]) => (isDue(mark, startedAt) && unused(key) ? [key] : []));
  const doomed = due.filter((key) => stored.has(key));
  const fresh = [...stored].filter((key) => unused(key) && !marks.has(key));
  if (dryRun) return { marked: fresh.length, deleted: doomed.length };

  const outcome = await sweep(kv, doomed, deadline);
  const left = new Set(doomed.slice(outcome.deleted));
  const next: Marks = new Map();
  const sweptNow = { at: Date.now(), swept: true };
  for (const [key, mark] of marks) {
    // A mark that another clean-up may be acting on is never just dropped: publishers must keep seeing it.
    if (justPublished.has(key) || (needed.has(key) && !isAtRisk(mark, startedAt))) continue;
    const isOver = !mark.swept && (needed.has(key) || (isDue(mark, startedAt) && !left.has(key)));
    next.set(key, isOver ? sweptNow : mark);
  }
  const markedNow = { at: Date.now(), swept: false };
  for (const key of fresh) next.set(key, markedNow);
  const hasChanged = fresh.length > 0 || [...marks].some(([key, mark]) => next.get(key) !== mark);
  if (hasChanged) await writeMarks(kv, next, deadline + SWEEP_LIMIT);
  return { marked: fresh.length, ...outcome };
}

/** For the end of a command whose real work is done, and which a failed clean-up should not fail. */
export async function tryCleanUp(kv: Namespace, options?: CleanUpOptions): Promise<CleanUpResult> {
  try {
    return await cleanUp(kv, options);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { marked: 0, deleted: 0, obstacle: error.message };
  }
}
