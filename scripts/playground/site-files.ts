import { realpathSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';

const isHidden = (path: string): boolean => /(^|[\\/])(\.|node_modules([\\/]|$))/.test(path);

/** The file at `path` in an input, unless it is hidden or a link leads out of the input. */
export function fileIn(input: string, path: string): string | undefined {
  if (isHidden(path)) return undefined;
  try {
    if (!statSync(input).isDirectory()) return path === basename(input) ? input : undefined;
    const file = realpathSync(join(input, path));
    const root = realpathSync(input);
    // A way out starts with "..", or on another drive is absolute.
    return file.startsWith(root) && !isHidden(relative(root, file)) && statSync(file).isFile() ? file : undefined;
  } catch {
    return undefined;
  }
}
