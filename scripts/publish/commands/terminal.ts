import { constants } from 'node:os';
import { CLEAR_LINE, throttled, withProgress } from '../../build/progress.ts';
import type { Reporter } from '../reporter.ts';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Runs a command with its progress on stderr. If it fails or is interrupted, says what became of the live index. */
export const inTerminal = (command: (reporter: Reporter) => Promise<void>): Promise<void> =>
  withProgress(async (show) => {
    const { stderr } = process;
    const clear = stderr.isTTY ? CLEAR_LINE : '';
    const showNowAndThen = throttled(show);
    let outcome = '';
    const reporter: Reporter = {
      note: (text) => stderr.write(`${clear}${text}\n`),
      progress(activity, done, total) {
        if (done < total) showNowAndThen(`${activity} ${done} of ${total} values`);
        else stderr.write(clear);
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
      if (outcome && error instanceof Error) error.message += `\n${outcome}`;
      throw error;
    } finally {
      for (const signal of SIGNALS) process.off(signal, interrupt);
    }
  });
