// KV has no compare-and-swap, so commands keep out of each other's way by time. docs/deployment.md gives the argument.
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;

/** How long after a write a read may still miss it. */
export const STALENESS = MINUTE;
/** A clean-up deletes within this long of starting to read what is in use, or not at all. */
export const SWEEP_LIMIT = MINUTE;
/** After this long, everyone sees a write, and whoever acted without seeing it has finished. */
export const SETTLE = STALENESS + SWEEP_LIMIT + MINUTE;
/** A command writes its manifest within this long of reading the marks, or not at all. */
export const WRITE_LIMIT = 2 * HOUR;
/** A younger mark cannot fall due before a command that starts now is done. */
export const CALM = 3 * HOUR;
/** A mark falls due at this age. A hold lasts as long. */
export const GRACE = 6 * HOUR;
/** How long the record of a deletion is kept, for those whose listing still shows the value. */
export const SWEPT_MEMORY = 10 * MINUTE;

export const sleep = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, milliseconds));
