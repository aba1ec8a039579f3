import { constants } from 'node:os';
import type { Reporter } from '../reporter.ts';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
const CLEAR_LINE = '\r\x1b[K';
/** The least time between two lines of progress in a log. */
const LOG_INTERVAL = 5000;

/** Runs a command with its progress on stderr. If it fails or is interrupted, says what became of the live index. */
export async function inTerminal(command: (reporter: Reporter) => Promise<void>): Promise<void> {
  const { stderr } = process;
  const clear = stderr.isTTY ? CLEAR_LINE : '';
  let outcome = '';
  let loggedAt = Date.now();
  const reporter: Reporter = {
    note: (text) => stderr.write(`${clear}${text}\n`),
    progress(activity, done, total) {
      const line = `${activity} ${done} of ${total} values`;
      if (stderr.isTTY) stderr.write(done === total ? clear : clear + line);
      else if (Date.now() - loggedAt >= LOG_INTERVAL) {
        loggedAt = Date.now();
        reporter.note(line);
      }
    },
    ifStopped(text) {
      outcome = text;
    },
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    reporter.note(`Interrupted. ${outcome}`);
    process.exit(128 + constants.signals[signal]);
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    await command(reporter);
  } catch (error) {
    stderr.write(clear);
    if (outcome && error instanceof Error) error.message += `\n${outcome}`;
    throw error;
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
