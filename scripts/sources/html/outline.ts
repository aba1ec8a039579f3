import { ENTRY_LEVEL, type FlatSection } from '../page.ts';
import { encodeFragment } from '../urls.ts';
import type { Element } from './element.ts';
import { gatherAnchors, INDEX_MARKER, isBoldLine, shortHeading } from './headings.ts';
import { keyTermOf } from './key-terms.ts';
import { indexedAttributes, weightOf } from './search-marks.ts';
import { SectionText } from './section-text.ts';

const MAX_LINK_TEXT_LENGTH = 120;
const MAX_NEAR_IDS = 8;
/** Each section repeats the headings above it, so deeper entries become siblings. */
const MAX_ENTRY_DEPTH = 5;

function isPageTurn({ attributes }: Element): boolean {
  return (
    attributes !== undefined && (attributes.has('accesskey') || /\b(prev|next|up)/.test(attributes.get('rel') ?? ''))
  );
}

/** Reads the main content in order, into sections, key terms and links. */
export class Outline {
  readonly keyTerms = new Set<string>();
  readonly links: { href: string; text: string }[] = [];
  /** The characters that were kept, and how many of them are in links. */
  textLength = 0;
  linkLength = 0;
  /** How many links within the site stand in lists and tables, and how many headings are wholly links to other pages. */
  listedLinks = 0;
  linkedHeadings = 0;
  private current = new SectionText(0, '', '');
  private readonly texts = [this.current];
  /** The ids met since the last text: those of wrappers, and of empty anchors. */
  private readonly nearIds: string[] = [];
  /** The name of an empty anchor met since the last text. */
  private nearAnchor = '';
  private inList = false;
  private weight = 1;
  private entryDepth = 0;
  private inCallout = false;
  private inCode = false;

  read(element: Element): void {
    if (element.id && this.nearIds.push(element.id) > MAX_NEAR_IDS) this.nearIds.shift();
    if (element.id && !element.block && element.textLength === 0 && !INDEX_MARKER.test(element.id))
      this.nearAnchor = element.id;
    if (element.role === 'contents') this.gatherLinks(element);
    if (element.block) this.current.space();
    if (element.role === 'dropped' || element.role === 'breadcrumb' || element.role === 'contents') {
      if (element.id && element.block) this.nearIds.pop();
      return;
    }
    const term = this.inCode ? '' : keyTermOf(element, this.current.section.heading);
    if (term.length > 1) this.keyTerms.add(term);
    if (this.openSection(element)) return;
    if (element.href !== undefined) {
      this.linkLength += this.addLink(element);
      if (this.inList && !element.href.startsWith('http')) this.listedLinks++;
    }

    const { current, weight, inCallout, inCode, inList, entryDepth } = this;
    if (element.attributes) {
      this.weight = weightOf(element) ?? weight;
      for (const value of indexedAttributes(element)) this.addText(` ${value} `);
    }
    this.inCallout ||= element.role === 'callout' || (element.role === 'suspect' && element.topLevel > 2);
    this.inCode ||= element.name === 'pre';
    this.inList ||= element.name === 'li' || element.name === 'dl' || element.name === 'tr';
    if (element.name === 'dl') this.entryDepth++;
    for (const child of element.children) {
      if (typeof child === 'string') this.addText(child);
      else this.read(child);
    }
    // What follows a list of entries belongs to the section around the list.
    if (element.name === 'dl' && this.current.section.level >= ENTRY_LEVEL) this.current = current;
    if (element.block) this.current.space();
    this.weight = weight;
    this.inCallout = inCallout;
    this.inCode = inCode;
    this.inList = inList;
    this.entryDepth = entryDepth;
  }

  sections(): FlatSection[] {
    return this.texts.map((text) => text.finish());
  }

  private addText(text: string): void {
    this.current.add(text, this.weight);
    const length = text.trim().length;
    this.textLength += length;
    if (length > 0 && this.nearIds.length > 0) this.forgetIds();
  }

  private forgetIds(): void {
    this.nearIds.length = 0;
    this.nearAnchor = '';
  }

  private addLink(link: Element): number {
    if (link.name !== 'a' || link.localLinkLength > 0) return 0;
    if (link.textLength > 0 && link.textLength <= MAX_LINK_TEXT_LENGTH && !isPageTurn(link)) {
      this.links.push({ href: link.href as string, text: link.text() });
    }
    return link.textLength;
  }

  private gatherLinks(element: Element): void {
    for (const link of element.findAll((inner) => inner.href !== undefined)) this.addLink(link);
  }

  private openSection(element: Element): boolean {
    const named = element.id !== '' && element.attributes?.has('data-search-title') === true;
    const isEntry = element.name === 'dt' || (this.nearAnchor !== '' && isBoldLine(element));
    if (!named && ((element.level === 0 && !isEntry) || element.textLength === 0)) return false;

    const [ids, targets]: string[][] = [[], []];
    gatherAnchors(element, ids, targets);
    const permalink = targets.find((target) => ids.includes(target) || this.nearIds.includes(target));
    const own =
      element.id || permalink || (isEntry ? ids.find((id) => !INDEX_MARKER.test(id)) || this.nearAnchor : ids[0]);
    if (!own && (element.level === 0 || (this.inCallout && element.level > 1))) return false;

    const stated = named ? element.attributes?.get('data-search-title') : '';
    const text = stated || element.text().replace(/^: /, '');
    // An unclosed heading takes in the paragraphs after it.
    const heading = shortHeading(text);
    const keepsText = Boolean(stated) || heading !== text;
    const level = element.level || ENTRY_LEVEL + Math.min(this.entryDepth, MAX_ENTRY_DEPTH);
    this.current = new SectionText(level, encodeFragment(own || (this.nearIds.at(-1) ?? '')), heading);
    this.texts.push(this.current);
    this.forgetIds();
    if (keepsText) return false;
    this.textLength += element.textLength;
    if (element.linkLength > element.localLinkLength) this.gatherLinks(element);
    if (element.level > 0 && element.linkLength - element.localLinkLength === element.textLength) this.linkedHeadings++;
    return true;
  }
}
