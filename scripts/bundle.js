// Builds dist/. Plain JavaScript, because Node 20 must run it before anything is compiled.
import { build } from 'esbuild';
import { bundleBrowser } from './bundle-browser.js';
import { bundleRehearsal } from './bundle-rehearsal.js';

await bundleBrowser();

await build({
  entryPoints: {
    cli: 'scripts/cli/main.ts',
    'build-thread': 'scripts/dev/build-thread.ts',
    'page-reader': 'scripts/sources/site/read-page.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  logLevel: 'warning',
});

// The package's exports. Dependencies stay outside, so that a user's Worker has one Hono: its own.
await build({
  entryPoints: { build: 'scripts/library/build.ts', worker: 'src/worker/library.ts', client: 'src/ui/client.ts' },
  outdir: 'dist/library',
  bundle: true,
  format: 'esm',
  platform: 'neutral',
  target: 'es2023',
  packages: 'external',
  logLevel: 'warning',
});

await bundleRehearsal();

// worker.js is what `deploy` uploads. `dev` runs the same file, inside local-worker.js.
await build({
  entryPoints: { worker: 'src/worker/index.ts', 'local-worker': 'scripts/dev/local-worker.ts' },
  outdir: 'dist',
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2023',
  conditions: ['workerd', 'worker'],
  external: ['edge25-worker'],
  logLevel: 'warning',
});
