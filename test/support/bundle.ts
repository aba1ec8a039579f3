import { execFileSync } from 'node:child_process';

/** Tests run the built CLI and Worker, so dist/ must match the sources. */
export function setup() {
  execFileSync(process.execPath, ['scripts/bundle.js'], { stdio: 'inherit' });
}
