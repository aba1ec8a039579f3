import { execFile } from 'node:child_process';

// `npm run` describes this package in npm_* variables, which would leak into an npm that works on another.
const isOwn = (name: string) => /^npm_(package|lifecycle|command|config_local_prefix)/.test(name);
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOwn(name)));

/** Runs a program to its end and gives its stdout. A failure has all its output. */
export function run(cwd: string, program: string, ...args: string[]) {
  return new Promise<string>((resolve, reject) => {
    execFile(program, args, { cwd, env: { ...env, NODE_ENV: undefined }, maxBuffer: 2 ** 26 }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}

export const npmInstall = (cwd: string, ...packages: string[]) =>
  run(cwd, 'npm', 'install', '--no-audit', '--no-fund', ...packages);
