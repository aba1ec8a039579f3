import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

// The package finds itself by name, which works from dist/ and from the sources alike.
const root = dirname(createRequire(import.meta.url).resolve('edge25/package.json'));

/** The path of a file that `npm run build` makes, such as `worker.js`. */
export const distFile = (name: string): string => join(root, 'dist', name);
