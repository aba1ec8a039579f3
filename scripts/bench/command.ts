import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { UserError } from '../user-error.ts';
import { millisecondsOf } from './statistics.ts';

export const EDGE25 = [process.execPath, 'dist/cli.js'];

export interface Usage {
  seconds: number;
  cpuSeconds: number;
  /** Peak resident memory. */
  megabytes: number;
}

/** Runs a whole process under GNU time, as Node cannot tell a child's peak memory. */
export async function runCommand(command: string[]): Promise<Usage> {
  let report = '';
  const milliseconds = await millisecondsOf(async () => {
    const running = promisify(execFile)('time', ['--format', '\\n%U %S %M', ...command], { maxBuffer: 2 ** 28 });
    const { stderr } = await running.catch((error) => {
      throw error.code === 'ENOENT' ? new UserError('The benchmark needs GNU time ("apt-get install time").') : error;
    });
    report = stderr.slice(stderr.trimEnd().lastIndexOf('\n') + 1);
  });
  const [user, system, kibibytes] = report.split(' ').map(Number);
  return { seconds: milliseconds / 1000, cpuSeconds: user + system, megabytes: (kibibytes * 1024) / 1e6 };
}
