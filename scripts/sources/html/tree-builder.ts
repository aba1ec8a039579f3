import { Element } from './element.ts';

/** As in browsers, deeper elements become siblings. That keeps time linear and the stack small. */
const MAX_DEPTH = 256;

const names = (list: string): Set<string> => new Set(list.split(' '));
const VOID = names('area base basefont br col embed frame hr img input link meta param source track wbr');

/** An opening tag closes the nearest open element among `closes`, unless one of `within` is nearer. */
interface ImpliedEnd {
  closes: Set<string>;
  within: Set<string>;
}

const ends = (tags: string, closes: string, within: string): [string, ImpliedEnd][] =>
  tags.split(' ').map((tag) => [tag, { closes: names(closes), within: names(within) }]);

const HEADINGS = 'h1 h2 h3 h4 h5 h6';
const IMPLIED_ENDS = new Map([
  ...ends('li', 'li', 'ul ol menu table'),
  ...ends('dt dd', 'dt dd', 'dl table'),
  ...ends('td th', 'td th', 'table tr'),
  ...ends('tr', 'tr', 'table'),
  ...ends('a', 'a', 'td th div li p'),
  ...ends('body', 'head', 'html'),
  ...ends(HEADINGS, `p ${HEADINGS}`, 'div td th li section'),
  ...ends(
    'p div ul ol dl pre table section article aside nav main header footer blockquote hr',
    'p',
    'div td th li dd button',
  ),
]);

const PERMALINK_TEXT = /^(?:[¶#§🔗◆⚓∞\s\u200b\p{Co}]|\ufe0f|\ufe0e)*$|^\[?(?:permalink|anchor|link to this \w+)\]?$/iu;

const WORD_END = /[\p{L}\p{N}]{2}$/u;
const WORD_START = /^[\p{L}\p{N}]/u;
/** Stands for the class of a link, which is set apart even from another link. */
const LINK = ' link';

/** Builds the tree from tags in any order, and measures each element as it closes. */
export class TreeBuilder {
  readonly root = new Element('html');
  /** The element that takes children, for each open tag. A tag that adds nothing repeats its parent. */
  private readonly targets: Element[] = [this.root];
  private readonly openNames: string[] = [''];
  private readonly openClasses: string[] = [''];
  /** The class of the element that has just closed, if nothing came after it. */
  private closedClass: string | undefined = undefined;
  private lastText = '';
  private atSeam = false;
  /** The depth of the outermost open `pre` or `code`, where classes only colour the text, or 0. */
  private codeDepth = 0;
  private readonly ownLink: string;
  current = this.root;

  constructor(fileName: string) {
    this.ownLink = `${fileName}#`;
  }

  isOpen(name: string): boolean {
    return this.openNames.includes(name);
  }

  closeImpliedBy(name: string): void {
    const implied = IMPLIED_ENDS.get(name);
    if (!implied) return;
    for (let depth = this.openNames.length - 1; depth > 0 && !implied.within.has(this.openNames[depth]); depth--) {
      if (implied.closes.has(this.openNames[depth])) {
        this.closeFrom(depth);
        return;
      }
    }
  }

  /** Without an element, what the tag holds goes to its parent. */
  open(name: string, className: string, element?: Element): void {
    const ownClass = element?.href === undefined ? className : LINK;
    this.noteSeam(ownClass);
    if (this.openNames.length > MAX_DEPTH) this.closeFrom(MAX_DEPTH);
    if (element) this.current.append(element);
    if (VOID.has(name)) return;
    this.current = element ?? this.current;
    if (name === 'pre' || name === 'code') this.codeDepth ||= this.openNames.length;
    this.targets.push(this.current);
    this.openNames.push(name);
    this.openClasses.push(ownClass);
  }

  text(text: string): void {
    const isGlued = this.atSeam && WORD_START.test(text) && WORD_END.test(this.lastText.slice(-2));
    this.current.append(isGlued ? ` ${text}` : text);
    this.atSeam = false;
    this.closedClass = undefined;
    this.lastText = text;
    this.current.textLength += text.trim().length;
  }

  close(name: string): void {
    // Browsers keep what follows `</body>` in the body, and let any heading's end tag close another's.
    if (name === 'body' || name === 'html') return;
    const { openNames, current } = this;
    const closed = current.level > 0 && /^h[1-6]$/.test(name) ? current.name : name;
    let depth = openNames.length - 1;
    while (depth > 0 && openNames[depth] !== closed) depth--;
    if (depth > 0) this.closeFrom(depth);
    else if (name === 'p' || name === 'br' || name === 'div') this.text(' ');
  }

  closeFrom(depth: number): void {
    while (this.openNames.length > depth) {
      this.openNames.pop();
      this.closedClass = this.openClasses.pop();
      if (this.openNames.length === this.codeDepth) this.codeDepth = 0;
      const element = this.targets.pop() as Element;
      this.current = this.targets[this.targets.length - 1];
      if (element !== this.current) this.measure(element, this.current);
    }
  }

  /** A style sheet sets apart inline neighbours that are links or differ in class, such as a name and its badge. */
  private noteSeam(ownClass: string): void {
    const { closedClass } = this;
    this.closedClass = undefined;
    if (closedClass === undefined || (closedClass === ownClass && ownClass !== LINK)) return;
    this.atSeam = this.codeDepth === 0;
  }

  private measure(element: Element, parent: Element): void {
    const { href } = element;
    if (href !== undefined && element.name === 'a') {
      const local = href[0] === '#' || href.startsWith(this.ownLink);
      if ((local || parent.level > 0) && element.textLength < 24 && PERMALINK_TEXT.test(element.text()))
        element.role = 'dropped';
      element.linkLength = element.textLength;
      element.localLinkLength = local ? element.textLength : 0;
    }
    if (element.role === 'dropped' || element.role === 'breadcrumb') return;
    parent.textLength += element.textLength;
    // A heading that links to itself is no less prose for it.
    if (element.level === 0 || element.localLinkLength === 0) {
      parent.linkLength += element.linkLength;
      parent.localLinkLength += element.localLinkLength;
    }
    parent.topLevel = Math.min(parent.topLevel, element.topLevel);
  }
}
