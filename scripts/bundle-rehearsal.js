// Builds the small index on which a new isolate rehearses: see src/worker/rehearsal.ts.
import { writeFile } from 'node:fs/promises';

const SENTENCES = [
  'Reading the index starts with a manifest.',
  'Call readIndex, or read_index with --dry-run, or edge.read_index_from(folder), to read it.',
  'The reader’s <options> are indexed & ranked “as is” → naïvely.',
  'Ranking follows the readings of each word in a long section, from its first sentence to the very last one.',
];
/** Enough for lists of several blocks, and for more matches than are counted exactly. */
const RECORDS = 104;

/** It needs the library's bundle, and the Worker's bundle needs it. */
export async function bundleRehearsal() {
  const { build } = await import('../dist/library/build.js');
  const records = Array.from({ length: RECORDS }, (_, at) => ({
    id: at,
    title: at % 9 === 0 ? 'Read the index' : 'Index',
    text: at % 48 === 0 ? SENTENCES.join(' ') : 'Index',
  }));
  const { values } = await build(records);
  const pairs = [...values].map(([key, bytes]) => [key, Buffer.from(bytes).toString('base64')]);
  await writeFile('dist/rehearsal-index.js', `export const values = ${JSON.stringify(pairs)};\n`);
}
