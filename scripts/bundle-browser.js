// Builds what runs in browsers. The Worker embeds the search box, so this comes before the other bundles.
import { createHash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

const BROWSER = { bundle: true, minify: true, target: 'es2022', logLevel: 'warning' };

const buildText = async (entry, options) =>
  (await build({ ...BROWSER, entryPoints: [entry], write: false, ...options })).outputFiles[0].text;

/** Lets a script import a style sheet as its minified text. */
const cssAsText = {
  name: 'css-as-text',
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({ contents: await buildText(path), loader: 'text' }));
  },
};

export async function bundleBrowser() {
  // A self-contained function runs as a module and as a classic script alike.
  const script = await buildText('src/ui/index.ts', { format: 'iife', plugins: [cssAsText] });
  const tag = `"${createHash('sha256').update(script).digest('base64url').slice(0, 16)}"`;
  await mkdir('dist', { recursive: true });
  await writeFile(
    'dist/ui-script.js',
    `export const script = ${JSON.stringify(script)};\nexport const tag = ${JSON.stringify(tag)};\n`,
  );
  await build({
    ...BROWSER,
    entryPoints: ['index.html', 'playground.css', 'preview.css', 'playground.ts'].map(
      (name) => `scripts/playground/page/${name}`,
    ),
    outdir: 'dist/playground',
    format: 'esm',
    loader: { '.html': 'copy' },
  });
}
