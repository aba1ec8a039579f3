import { tidy } from '../plain-text.ts';

export type Role =
  | 'text'
  /** Never part of the page's text. */
  | 'dropped'
  /** Named like a sidebar or a header, which some sites use for real content. */
  | 'suspect'
  /** A table of contents: its links describe other pages, and say nothing of this one. */
  | 'contents'
  | 'breadcrumb'
  /** A note or a warning, whose heading is only a label. */
  | 'callout'
  | 'main'
  /** Named like the main content. */
  | 'likely';

export type Node = Element | string;

const INLINE = new Set(
  (
    'a abbr acronym b bdi bdo big cite code data del dfn em font i ins kbd mark nobr q rb ruby s samp small span strike ' +
    'strong sub sup time tt u var wbr'
  ).split(' '),
);

const NO_CHILDREN: Node[] = [];
const levelOf = (name: string): number =>
  name.length === 2 && name[0] === 'h' && name[1] >= '1' && name[1] <= '6' ? Number(name[1]) : 0;

/** A node of the pruned tree: it lacks the insides of dropped elements, and the spans that only carry style. */
export class Element {
  readonly name: string;
  readonly block: boolean;
  /** 1 to 6 for a heading, and otherwise 0. */
  readonly level: number;
  children = NO_CHILDREN;
  role: Role = 'text';
  id = '';
  className = '';
  href: string | undefined = undefined;
  /** Kept only where more than the three above may be needed. */
  attributes: Map<string, string> | undefined = undefined;
  /** Characters of text inside, how many are in links, and how many in links to this same page. */
  textLength = 0;
  linkLength = 0;
  localLinkLength = 0;
  /** The level of the greatest heading in or at this element, or 7. */
  topLevel: number;

  constructor(name: string, level = levelOf(name)) {
    this.name = name;
    this.block = !INLINE.has(name);
    this.level = level;
    this.topLevel = this.level || 7;
  }

  append(child: Node): void {
    // Most elements have one child, and a push would make room for seventeen.
    if (this.children === NO_CHILDREN) this.children = [child];
    else this.children.push(child);
  }

  get proseLength(): number {
    return this.textLength - this.linkLength;
  }

  get elements(): Element[] {
    return this.children.filter((child) => typeof child !== 'string');
  }

  /** The outermost descendants that pass the test, in order. Dropped parts are not entered. */
  findAll(test: (element: Element) => boolean, found: Element[] = []): Element[] {
    for (const child of this.children) {
      if (typeof child === 'string' || child.role === 'dropped') continue;
      if (test(child)) found.push(child);
      else child.findAll(test, found);
    }
    return found;
  }

  text(): string {
    return tidy(this.rawText());
  }

  private rawText(): string {
    let text = '';
    for (const child of this.children) {
      if (typeof child === 'string') text += child;
      else if (child.role === 'dropped') text += child.block ? ' ' : '';
      else text += child.block ? ` ${child.rawText()} ` : child.rawText();
    }
    return text;
  }
}
