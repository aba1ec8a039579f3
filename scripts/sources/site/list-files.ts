import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import type { LeftOut } from '../report.ts';
import { unreadable } from '../text-file.ts';

export const HTML_FILE = /\.x?html?$/i;
export const MARKDOWN_FILE = /\.(mdx?|markdown)$/i;

function privateReason(name: string): string | undefined {
  if (name.startsWith('.')) return 'hidden';
  return name === 'node_modules' ? 'node_modules' : undefined;
}

/** The paths of the pages in a folder, from that folder, with `/` between names, in code-unit order. */
export function listFiles(root: string, leftOut: LeftOut[]): string[] {
  const realRoot = realpathSync(root);
  const paths: string[] = [];

  /** What a symbolic link leads to, or why it is not followed. */
  const follow = (link: string, above: string[], linksAbove: number): Stats | string => {
    let target: string;
    try {
      target = realpathSync(link);
    } catch {
      return 'broken link';
    }
    const inside = relative(realRoot, target);
    const names = inside.split(sep);
    if (names[0] === '..' || isAbsolute(inside)) return 'link that leads out of the folder';
    const stats = statSync(target);
    // Links to folders within linked folders could multiply the pages without end.
    if (stats.isDirectory() && (above.includes(target) || linksAbove > 0)) return 'link to a folder already read';
    return names.map(privateReason).find(Boolean) ?? stats;
  };

  const walk = (folder: string, above: string[], linksAbove: number): void => {
    let entries: Dirent[];
    try {
      entries = readdirSync(join(root, folder), { withFileTypes: true });
    } catch (error) {
      throw unreadable(join(root, folder), error);
    }
    for (const entry of entries) {
      const path = folder + entry.name;
      const isPage = HTML_FILE.test(path) || MARKDOWN_FILE.test(path);
      const isLink = entry.isSymbolicLink();
      const found = privateReason(entry.name) ?? (isLink ? follow(join(root, path), above, linksAbove) : entry);
      if (typeof found === 'string') {
        const mayHoldPages = isPage || entry.isDirectory() || (isLink && !entry.name.includes('.'));
        if (mayHoldPages) leftOut.push({ path: join(root, path), reason: found });
      } else if (found.isDirectory()) {
        walk(`${path}/`, [...above, realpathSync(join(root, path))], linksAbove + Number(isLink));
      } else if (isPage && found.isFile()) {
        paths.push(path);
      }
    }
  };
  walk('', [realRoot], 0);
  return paths.sort();
}
