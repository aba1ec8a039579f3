import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';

/**
 * Runs `work` with a clock that jumps to each timer. Hashing is made synchronous meanwhile, which leaves nothing to
 * real time, so a seed always gives the same run.
 */
export async function inVirtualTime<Result>(work: () => Promise<Result>): Promise<Result> {
  const real = { setTimeout, clearTimeout, now: Date.now };
  let now = Date.UTC(2026, 0, 1);
  const timers = new Set<{ at: number; run: () => void }>();
  Object.assign(globalThis, {
    setTimeout(run: () => void, delay = 0) {
      const timer = { at: now + Math.max(0, delay), run };
      timers.add(timer);
      return timer;
    },
    clearTimeout: (timer: never) => timers.delete(timer),
  });
  Date.now = () => now;
  crypto.subtle.digest = async (_, data) =>
    new Uint8Array(
      createHash('sha256')
        .update(data as Uint8Array)
        .digest(),
    ).buffer;
  try {
    let isDone = false;
    const result = work().finally(() => {
      isDone = true;
    });
    result.catch(() => {});
    for (await setImmediate(); !isDone; await setImmediate()) {
      if (timers.size === 0) throw new Error('The work hangs: it waits, but for no timer.');
      const next = [...timers].reduce((first, timer) => (timer.at < first.at ? timer : first));
      timers.delete(next);
      now = next.at;
      next.run();
    }
    return await result;
  } finally {
    Object.assign(globalThis, { setTimeout: real.setTimeout, clearTimeout: real.clearTimeout });
    Date.now = real.now;
    Reflect.deleteProperty(crypto.subtle, 'digest');
  }
}
