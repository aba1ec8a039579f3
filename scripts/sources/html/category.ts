import { decodeHTMLAttribute } from 'entities/decode';
import { tidy } from '../plain-text.ts';
import type { Element } from './element.ts';
import type { HtmlSource } from './html-source.ts';
import { type ParsedHtml, parseHtml } from './parse-html.ts';

const MAX_LENGTH = 80;
const HEADER_LENGTH = 4096;
const CURRENT_PAGE = /aria-current="page"/;
const GROUP_LABEL = /^(summary|h[2-6])$/;

const isHome = (crumb: Element): boolean =>
  /^(home|docs|documentation)$/i.test(crumb.text()) || /^(\/|(\.\.\/)+(index\.html)?)$/.test(crumb.href ?? '');

/** The outermost crumb between the home page and the page itself. */
function fromBreadcrumb(trail: Element | undefined, fileName: string, ownTitles: string[]): string | undefined {
  const items = trail?.findAll((element) => element.name === 'li' || element.name === 'a') ?? [];
  return items
    .filter((item) => item.textLength <= MAX_LENGTH && !/aside|edit/.test(item.className))
    .filter(
      (item) =>
        ![item, ...item.findAll((inner) => inner.name === 'a')].some(
          (crumb) => isHome(crumb) || crumb.href === fileName,
        ),
    )
    .map((item) => item.text().replace(/^[\s»›>/|]+|[\s»›>/|]+$/g, ''))
    .find((text) => text !== '' && !ownTitles.includes(text));
}

/** The label of the sidebar's outermost group that holds the link to this page. */
function fromNavigation(sources: HtmlSource[]): string | undefined {
  for (const source of sources) {
    const at = source.raw.search(CURRENT_PAGE);
    if (at < 0 || !/<(summary|h[2-6])[\s>]/.test(source.raw)) continue;
    // Cut off at the link, the groups that hold it are the last child at each level.
    let group: Element | undefined = parseHtml(source.slice(0, source.raw.indexOf('>', at) + 1)).root;
    for (; group; group = group.elements.at(-1)) {
      const label = group.elements.find((element) => GROUP_LABEL.test(element.name) && element.role !== 'dropped');
      if (label && group.name !== 'html' && label.textLength <= MAX_LENGTH) return label.text();
    }
  }
  return undefined;
}

/** The title of the "Up" link in DocBook's header. */
export function upLinkTitle(source: HtmlSource): string {
  const place = /<a accesskey="u"[^<>]* title="([^"]*)"/d.exec(source.raw.slice(0, HEADER_LENGTH))?.indices?.[1];
  const title = place ? tidy(source.text(...place, decodeHTMLAttribute)) : '';
  return title.length <= MAX_LENGTH ? title : '';
}

export function categoryOf({ breadcrumb, navigation }: ParsedHtml, fileName: string, ownTitles: string[]): string {
  return fromBreadcrumb(breadcrumb, fileName, ownTitles) ?? fromNavigation(navigation) ?? '';
}
