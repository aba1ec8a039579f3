// Builds dist/. Plain JavaScript, because Node 20 must run it before anything is compiled.
import { build } from 'esbuild';

await build({
  entryPoints: { cli: 'scripts/cli/main.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  packages: 'external',
  logLevel: 'warning',
});
