import { posix } from 'node:path';
import { decodeUrlPart, routeKey } from '../urls.ts';

const PAGE_TURN =
  /^[«‹←<\s]*(prev(ious)?|next|up|home|top|back|here|(read|learn) more|more|source)( page| chapter)?[»›→>.…\s]*$/i;

const MAX_REMEMBERED = 5000;
/** The pages of one folder are read in a row, and share most of their links. */
const remembered = { folder: '', targets: new Map<string, string | undefined>() };

function targetOf(path: string, folder: string): string | undefined {
  if (path === '' || /^(?!https?:)[a-z][\w+.-]*:/i.test(path)) return undefined;
  const route = /^(\/|https?:)/i.test(path) ? path : posix.join(folder, path).replace(/^\.\/?$/, '');
  return path === '/' ? '/' : routeKey(decodeUrlPart(route));
}

/**
 * The distinct pairs of a link's target and text. A target is a route key, or else starts with `/` or `http`, when only
 * the site as a whole can tell which page it means.
 */
export function resolveLinks(links: { href: string; text: string }[], from: string): [string, string][] {
  const folder = from.slice(0, from.lastIndexOf('/') + 1);
  const { targets } = remembered;
  if (folder !== remembered.folder || targets.size > MAX_REMEMBERED) targets.clear();
  remembered.folder = folder;
  const texts = new Map<string, Set<string>>();
  const pairs: [string, string][] = [];
  for (const { href, text } of links) {
    const end = href.search(/[?#]/);
    const path = end < 0 ? href : href.slice(0, end);
    if (!targets.has(path)) {
      // A slice would keep its whole page in memory.
      const copy = ` ${path}`.slice(1);
      targets.set(copy, targetOf(copy.trim(), folder));
    }
    const target = targets.get(path);
    if (target === undefined || text === '') continue;
    const seen = texts.get(target) ?? new Set();
    if (seen.has(text) || PAGE_TURN.test(text)) continue;
    texts.set(target, seen.add(text));
    pairs.push([target, text]);
  }
  return pairs;
}
