import { decodeUrlPart } from '../urls.ts';
import type { Element } from './element.ts';

const MAX_HEADING_LENGTH = 400;
const MAX_BOLD_LINE_LENGTH = 240;

/** Sphinx and Texinfo plant these wherever a word is indexed. They start nothing. */
export const INDEX_MARKER = /^index-/;

/** Hand-written pages head an entry with a paragraph in bold, after an anchor. DocBook captions its tables so. */
export function isBoldLine(element: Element): boolean {
  if (element.name !== 'p' || element.className === 'title' || element.textLength > MAX_BOLD_LINE_LENGTH) return false;
  const parts = element.children.filter((child) =>
    typeof child === 'string' ? /\w/.test(child) : child.textLength > 0,
  );
  return parts.every(
    (part, index) => typeof part !== 'string' && (index === 0 ? /^(b|strong)$/ : /^(b|strong|i|em)$/).test(part.name),
  );
}

/** The ids inside a heading, and the fragments that its links lead to. Dropped permalinks count. */
export function gatherAnchors(element: Element, ids: string[], targets: string[]): void {
  for (const child of element.elements) {
    const isLink = child.href !== undefined;
    const isOwnTarget = child.href === `#${child.id}` || child.role === 'dropped' || child.textLength === 0;
    if (child.id && child.name !== 'button' && (!isLink || isOwnTarget)) ids.push(child.id);
    if (child.href?.[0] === '#') targets.push(decodeUrlPart(child.href.slice(1)));
    if (child.role !== 'dropped') gatherAnchors(child, ids, targets);
  }
}

export function shortHeading(text: string): string {
  if (text.length <= MAX_HEADING_LENGTH) return text;
  const start = text.slice(0, MAX_HEADING_LENGTH / 2).replace(/ \S*$/, '');
  return `${start.toWellFormed()} …`;
}
