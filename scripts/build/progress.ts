const TERMINAL_STEP_MS = 100;
const LOG_STEP_MS = 2000;
export const CLEAR_LINE = '\r\x1b[K';

/** Passes on at most one line in each step of time, and none in the first, so that quick work stays quiet. */
export function throttled(show: (line: string) => void, step = TERMINAL_STEP_MS): (line: string) => void {
  let last = performance.now();
  return (line) => {
    if (performance.now() - last < step) return;
    last = performance.now();
    show(line);
  };
}

/** Shows the lines that `work` reports on stderr: in place on a terminal, and seldom in a log. */
export async function withProgress<Result>(work: (show: (line: string) => void) => Promise<Result>): Promise<Result> {
  const { stderr } = process;
  if (!stderr.isTTY) return work(throttled((line) => stderr.write(`${line}\n`), LOG_STEP_MS));
  try {
    return await work((line) => stderr.write(CLEAR_LINE + line));
  } finally {
    stderr.write(CLEAR_LINE);
  }
}
