import { posix } from 'node:path';
import { decodeUrlPart, routeKey } from '../urls.ts';

const PAGE_TURN =
  /^[«‹←<\s]*(prev(ious)?|next|up|home|top|back|here|(read|learn) more|more|source)( page| chapter)?[»›→>.…\s]*$/i;

/**
 * The distinct pairs of a link's target and text. A target is a route key, or else starts with `/` or `http`, when only
 * the site as a whole can tell which page it means.
 */
export function resolveLinks(links: { href: string; text: string }[], from: string): [string, string][] {
  const folder = from.slice(0, from.lastIndexOf('/') + 1);
  const targets = new Map<string, { key: string; texts: Set<string> }>();
  for (const { href, text } of links) {
    const path = href.trim().split(/[?#]/, 1)[0];
    if (path === '' || text === '' || PAGE_TURN.test(text) || /^(?!https?:)[a-z][\w+.-]*:/i.test(path)) continue;
    let target = targets.get(path);
    if (!target) {
      const route = /^(\/|https?:)/i.test(path) ? path : posix.join(folder, path).replace(/^\.\/?$/, '');
      target = { key: path === '/' ? '/' : routeKey(decodeUrlPart(route)), texts: new Set() };
      targets.set(path, target);
    }
    target.texts.add(text);
  }
  return [...targets.values()].flatMap(({ key, texts }) => [...texts].map((text): [string, string] => [key, text]));
}
