import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { distFile } from '../../scripts/installed.ts';

export interface CliOptions {
  cwd?: string;
  env?: Record<string, string>;
}

/** Runs the built CLI to its end. */
export function runCli(args: string[], { cwd, env }: CliOptions = {}) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 26 };
    execFile(process.execPath, [distFile('cli.js'), ...args], options, (error, stdout, stderr) =>
      resolve({ code: error ? Number(error.code ?? 1) : 0, stdout, stderr }),
    );
  });
}

/** Starts `edge25 dev` on a free port, and resolves once it serves. */
export async function startDev(args: string[], { cwd, env }: CliOptions = {}) {
  const child = spawn(process.execPath, [distFile('cli.js'), 'dev', '--port', '0', ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  const ended = once(child, 'close');
  const output = { stdout: '', stderr: '' };
  child.stderr.on('data', (chunk) => {
    output.stderr += chunk;
  });
  const link = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', (chunk) => {
      output.stdout += chunk;
      const found = /(http:\/\/127\S+)\n/.exec(output.stdout);
      if (found) resolve(found[1]);
    });
    ended.then(() => reject(new Error(`edge25 dev ended: ${output.stderr}`)));
  });
  const stop = async (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    await ended;
  };
  /** `link` is the URL as printed, and `url` its origin. */
  return { link, url: new URL(link).origin, output, stop };
}
