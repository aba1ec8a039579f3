import { posix } from 'node:path';
import type { PageOutcome } from '../page.ts';
import { categoryOf, upLinkTitle } from './category.ts';
import { readHead } from './head.ts';
import { shortHeading } from './headings.ts';
import type { HtmlSource } from './html-source.ts';
import { resolveLinks } from './links.ts';
import { isGeneratedIndex, listingKind } from './listings.ts';
import { mainContent } from './main-content.ts';
import { Outline } from './outline.ts';
import { type AddedAttributes, parseHtml, type Unclosed } from './parse-html.ts';
import { readSearchMarks } from './search-marks.ts';

const STUB_LENGTH = 300;
const SCRIPT_REDIRECT = /\blocation(\.href)?\s*=[^=]|\blocation\.(replace|assign)\(/;

/** Reads one HTML page. Its links are taken to be relative to `path`. */
export function extractPage(
  html: HtmlSource,
  path: string,
  added?: AddedAttributes,
  onUnclosed?: (unclosed: Unclosed) => void,
): PageOutcome {
  const fileName = posix.basename(path);
  const parsed = parseHtml(html, fileName, added);
  const { root, marked } = parsed;
  if (parsed.unclosed) onUnclosed?.(parsed.unclosed);
  const head = readHead(parsed.head);
  if (head.redirectsAfter !== undefined && (head.redirectsAfter <= 10 || root.textLength < STUB_LENGTH)) {
    return { leftOut: 'redirect' };
  }
  if (head.noindex) return { leftOut: 'noindex' };
  if (root.textLength < STUB_LENGTH && SCRIPT_REDIRECT.test(html.raw)) {
    if (root.textLength === 0 || /redirect|has moved/i.test(`${head.title} ${root.text()}`))
      return { leftOut: 'redirect' };
  }

  const marks = readSearchMarks(marked ? root : undefined);
  if (
    root.elements.some((top) =>
      [top, ...top.elements].some(({ name, role }) => /^(html|body)$/.test(name) && role === 'dropped'),
    )
  ) {
    return { leftOut: 'ignored by its markup or a selector' };
  }
  const content = mainContent(root, marks.selected.length > 0 ? marks.selected : marks.bodies);
  const outline = new Outline();
  for (const element of content) outline.read(element);
  const sections = outline.sections();
  const hasTopHeading = sections.some(({ level }) => level === 1);
  const outerHeading =
    hasTopHeading || root.topLevel > 1 ? '' : shortHeading(root.findAll(({ level }) => level === 1)[0]?.text() ?? '');

  const meta = new Map([...marks.defaultMeta.reverse(), ...marks.meta]);
  const [statedTitle = '', statedUrl = ''] = [meta.get('title'), meta.get('url')];
  meta.delete('title');
  meta.delete('url');
  if (outline.textLength === 0 && !statedTitle && !head.title && !outerHeading) return { leftOut: 'no text' };

  const links = resolveLinks(outline.links, head.baseHref.startsWith('/') ? head.baseHref : path);
  const listing = listingKind(outline, sections.length - 1, links.length);
  return {
    route: path,
    statedTitle,
    statedUrl,
    windowTitle: head.title,
    outerHeading,
    siteName: head.siteName,
    language: head.language,
    category: categoryOf(parsed, fileName, [head.title, sections[1]?.heading]) || head.parentTitle || upLinkTitle(html),
    sections,
    keyTerms: [...outline.keyTerms],
    links: listing === 'site map' ? [] : links,
    listing: listing !== undefined || isGeneratedIndex(path, html.raw),
    marksBody: marks.bodies.length > 0,
    meta: [...meta],
    filters: [...head.filters, ...marks.filters],
    sorts: marks.sorts,
  };
}
