import type { Element, Node } from './element.ts';

const LISTS = new Set(['ul', 'ol', 'dl']);
const CONTAINERS = new Set([
  'html',
  'body',
  'div',
  'section',
  'article',
  'table',
  'tbody',
  'tr',
  'td',
  'center',
  'form',
  'font',
]);
const DATE_LINE = /^(this page (was )?)?last (updated|modified)/i;
const CREDIT_LINE = /©|\(c\) \d{4}|^copyright\b|all rights reserved|^(generated (by|on)|powered by)/i;
const MAX_FOOTER_LENGTH = 300;
const MAX_DATE_LINE_LENGTH = 80;

const isFooterText = (text: string): boolean => DATE_LINE.test(text) || CREDIT_LINE.test(text);
const mostlyLinks = (element: Element): boolean => element.linkLength * 2 > element.textLength;
const isHeading = (node: Node): boolean => typeof node !== 'string' && node.level > 0;
const holdsHeading = (node: Node): boolean => typeof node !== 'string' && node.role !== 'dropped' && node.topLevel < 7;

/** Whether the element's own children are running text, so that an aside among them is part of it. */
const isFlow = (element: Element): boolean =>
  element.name !== 'body' &&
  element.elements.some((child) => child.name === 'p' || child.level > 0 || /^(para|titlepage)$/.test(child.className));

/** A menu has no paragraph that has words outside its links and ends as a sentence does. */
function isSentence(element: Element): boolean {
  if (element.name !== 'p' || !element.children.some((child) => typeof child === 'string' && /\p{L}/u.test(child)))
    return false;
  const text = element.text();
  return /[.!?。]$/.test(text) && !isFooterText(text);
}

const holdsSentence = (element: Element): boolean => element.findAll(isSentence).length > 0;

/** Drops the children that are mostly links, and hold no title. */
function dropMenus(parent: Element, spared?: Element): void {
  for (const element of parent.elements) {
    if (element === spared || !element.block || element.role !== 'text' || element.topLevel === 1) continue;
    if (linkShare(element.children) > 0.5 && !isSentence(element) && !holdsSentence(element)) element.role = 'dropped';
  }
}

/** Settles which suspects are the site's furniture, and drops lists that only link within the page. */
function dropFurniture(parent: Element, trusted: boolean, pageProse: number): void {
  let inFlow: boolean | undefined;
  for (const element of parent.children) {
    if (typeof element === 'string' || element.role === 'dropped' || !element.block) continue;
    const { role, textLength } = element;
    if (role === 'contents' && !mostlyLinks(element) && element.linkLength * 4 < textLength) element.role = 'text';
    if (role === 'suspect') {
      inFlow ??= isFlow(parent);
      const names = `${element.className} ${element.id}`;
      // Doxygen's name for a page's text is Sphinx's name for its table of contents.
      const isContents = element.className === 'contents';
      const isWrapper = element.proseLength * 2 > pageProse && (element.topLevel < 7 || isContents);
      const isFooter = /footer|copyright/i.test(names) && textLength < MAX_FOOTER_LENGTH;
      const isMenu = mostlyLinks(element) && !(trusted && holdsSentence(element));
      const isForeign = isMenu || isFooter || !(trusted || inFlow || isContents);
      const holdsTitle = element.topLevel === 1 && (trusted || element.proseLength > 0);
      if (isForeign && !isWrapper && !holdsTitle) element.role = 'dropped';
      else if (isForeign && !isWrapper) dropMenus(element);
    } else if (LISTS.has(element.name) && element.topLevel === 7 && element.localLinkLength > textLength * 0.85) {
      if (element.elements.length > 1) element.role = 'dropped';
    }
    if (element.role !== 'dropped' && element.name !== 'pre')
      dropFurniture(element, trusted || role === 'likely', pageProse);
  }
}

function dropAll(parent: Element, from: number, to: number): void {
  parent.children.fill(' ', from, to);
}

function linkShare(nodes: Node[]): number {
  let [links, all] = [0, 0];
  for (const node of nodes) {
    if (typeof node === 'string') all += node.replace(/[^\p{L}\p{N}]+/gu, '').length;
    else if (node.role !== 'dropped') [links, all] = [links + node.linkLength, all + node.textLength];
  }
  return links / (all || 1);
}

const textOf = (node: Node): string =>
  typeof node === 'string' ? node.trim() : node.role === 'dropped' ? '' : node.text();
const lengthOf = (node: Node): number =>
  typeof node === 'string' ? node.trim().length : node.role === 'dropped' ? 0 : node.textLength;

/** Drops a row of links above the first heading, and links or a copyright line at the very end. */
function dropEdges(parent: Element): void {
  const { children } = parent;
  const first = children.findIndex(holdsHeading);
  if (first > 0 && linkShare(children.slice(0, first)) > 0.5) dropAll(parent, 0, first);

  const rule = children.findLastIndex((child) => typeof child !== 'string' && child.name === 'hr');
  const tail = children.slice(rule);
  if (
    rule > first &&
    !tail.some(holdsHeading) &&
    tail.reduce((sum, node) => sum + lengthOf(node), 0) < MAX_FOOTER_LENGTH
  ) {
    if (linkShare(tail) > 0.5 || tail.some((node) => isFooterText(textOf(node))))
      dropAll(parent, rule, children.length);
  }
  const last = children.findLastIndex((child) => lengthOf(child) > 0);
  // The line right under a heading is the page's own, even if it is about copyright.
  const isShort =
    last > first &&
    children.slice(0, last).some((child) => lengthOf(child) > 0 && !isHeading(child)) &&
    lengthOf(children[last]) < MAX_FOOTER_LENGTH &&
    !holdsHeading(children[last]);
  if (isShort && isFooterText(textOf(children[last]))) dropAll(parent, last, last + 1);
}

function isDateLine(node: Node): boolean {
  if (lengthOf(node) > MAX_DATE_LINE_LENGTH || holdsHeading(node)) return false;
  return DATE_LINE.test(textOf(node)) && /\d/.test(textOf(node));
}

/** Drops a closing line with the page's date, and a row of links after it. */
function dropDateLine(parent: Element): void {
  const { children } = parent;
  const [last, before] = children.filter((child) => lengthOf(child) > 0).reverse();
  if (!before) return;
  const isRow = lengthOf(last) < MAX_FOOTER_LENGTH && linkShare([last]) > 0.5;
  const line = (isRow ? [before, last] : [last]).find(isDateLine);
  if (line) dropAll(parent, children.lastIndexOf(line), children.length);
}

function cleanMain(main: Element): void {
  // Around the article that has the title, what is named like a sidebar is one, however long it is.
  const hasArticle = main.findAll(({ name, topLevel }) => name === 'article' && topLevel === 1).length === 1;
  dropFurniture(main, !hasArticle, hasArticle ? Number.POSITIVE_INFINITY : main.proseLength);
  dropDateLine(main);
}

/** With no markup to go by, follows the bulk of the prose inwards, and drops the menus that stand beside it. */
function dropMenusBeside(parent: Element): void {
  const elements = parent.elements.filter((element) => element.role !== 'dropped');
  const bulk = elements.find((element) => CONTAINERS.has(element.name) && element.proseLength * 2 > parent.proseLength);
  if (bulk && (holdsHeading(bulk) || bulk.name === 'td')) dropMenus(parent, bulk);
  dropEdges(parent);
  if (bulk) dropMenusBeside(bulk);
}

/** The elements that hold the page's own text, with the furniture inside them dropped. */
export function mainContent(root: Element, marked: Element[]): Element[] {
  for (const element of marked) dropFurniture(element, true, element.proseLength);
  if (marked.length > 0) return marked;
  let roots = root.findAll((element) => element.role === 'main' && element.textLength > 0);
  for (const element of roots) cleanMain(element);
  if (roots.length > 0) return roots;
  dropFurniture(root, false, root.proseLength);
  roots = root.findAll((element) => element.role === 'likely' && element.proseLength * 2 > root.proseLength);
  // The page's title may stand just outside such an element, but its other headings may not.
  if (roots.length === 0 || root.findAll((element) => element === roots[0] || element.level > 1).length > 1)
    roots = [root];
  dropMenusBeside(roots[0]);
  return roots;
}
