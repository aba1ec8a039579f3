import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { Element } from './element.ts';
import { canSkip, elementEnd } from './element-end.ts';
import { roleOf, roleOfClass } from './roles.ts';
import { TreeBuilder } from './tree-builder.ts';

export interface ParsedHtml {
  root: Element;
  /** The `html`, `title`, `meta`, `link` and `base` elements, in order. */
  head: Element[];
  /** Whether any element has a `data-pagefind-*` or `data-search-*` attribute. */
  marked: boolean;
  /** The source of each navigation block that was passed over. */
  navigation: string[];
}

/** Attributes to add to the elements whose tags start at these offsets. */
export type AddedAttributes = Map<number, [string, string][]>;

const SEARCH_MARK = /data-(?:pagefind|search)-/i;
const MAIN_TAG = /<main[\s>]|\srole=["']?main\b/i;
const HEAD_TAGS = new Set(['html', 'title', 'meta', 'link', 'base']);
const ROLE_ATTRIBUTES = new Set(['role', 'hidden', 'aria-hidden', 'aria-label', 'style', 'rel', 'accesskey']);

/** Turns htmlparser2's tokens into a pruned tree. Its own parser is quadratic in depth, and cannot pass over a sidebar. */
class HtmlReader implements TokenizerCallbacks {
  private readonly tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: true }, this);
  private readonly tree: TreeBuilder;
  private readonly html: string;
  private readonly added: AddedAttributes | undefined;
  private readonly mainAt: number;
  private readonly result: ParsedHtml;
  /** Where in `html` the tokenizer's input starts, and where it is to start next. */
  private base = 0;
  private resumeAt = -1;
  private skipping: boolean;
  private tagAt = 0;
  private name = '';
  private attribute = '';
  private value = '';
  private keepsAll = false;
  private id = '';
  private className = '';
  private href: string | undefined;
  private attributes: Map<string, string> | undefined;

  constructor(html: string, fileName: string, added?: AddedAttributes) {
    this.html = html;
    this.added = added;
    this.tree = new TreeBuilder(fileName);
    this.mainAt = html.search(MAIN_TAG);
    this.skipping = added === undefined;
    this.result = {
      root: this.tree.root,
      head: [],
      marked: added !== undefined || SEARCH_MARK.test(html),
      navigation: [],
    };
  }

  read(): ParsedHtml {
    for (this.resumeAt = 0; this.resumeAt >= 0; ) {
      this.base = this.resumeAt;
      this.resumeAt = -1;
      this.tokenizer.reset();
      this.tokenizer.write(this.html.slice(this.base));
    }
    this.tokenizer.end();
    this.tree.closeFrom(1);
    return this.result;
  }

  ontext(start: number, end: number): void {
    const text = this.slice(start, end);
    this.tree.text(text.includes('&') ? decodeHTML(text) : text);
  }

  onopentagname(start: number, end: number): void {
    this.tagAt = this.base + start - 1;
    this.name = this.slice(start, end).toLowerCase();
    this.keepsAll = this.result.marked || HEAD_TAGS.has(this.name);
    this.id = this.className = '';
    this.href = this.attributes = undefined;
  }

  onattribname(start: number, end: number): void {
    this.attribute = this.slice(start, end).toLowerCase();
    this.value = '';
  }

  onattribdata(start: number, end: number): void {
    this.value += this.slice(start, end);
  }

  onattribend(): void {
    const { attribute } = this;
    const value = this.value.includes('&') ? decodeHTMLAttribute(this.value) : this.value;
    if (attribute === 'class') this.className = value;
    else if (attribute === 'href') this.href = value;
    else if (attribute === 'id') this.id = value;
    else if (attribute === 'name' && this.name === 'a') this.id ||= value;
    // Highlighted code has a style on every token.
    if (this.keepsAll || (ROLE_ATTRIBUTES.has(attribute) && (attribute !== 'style' || value.includes('none')))) {
      this.keep(attribute, value);
    }
  }

  onopentagend(end: number): void {
    const element = this.openElement();
    if (element?.role === 'dropped' && this.skipping && canSkip(this.name)) this.skip(element, this.base + end + 1);
  }

  onselfclosingtag(): void {
    const before = this.tree.current;
    this.openElement();
    if (this.tree.current !== before || this.name === 'span') this.tree.close(this.name);
  }

  onclosetag(start: number, end: number): void {
    this.tree.close(this.slice(start, end).toLowerCase());
  }

  onattribentity(): void {}
  ontextentity(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}

  private slice(start: number, end: number): string {
    return this.html.slice(this.base + start, this.base + end);
  }

  private keep(attribute: string, value: string): void {
    this.attributes ??= new Map();
    this.attributes.set(attribute.replace('data-pagefind-', 'data-search-'), value);
  }

  private openElement(): Element | undefined {
    const { name, tree, className } = this;
    for (const [attribute, value] of this.added?.get(this.tagAt) ?? []) this.keep(attribute, value);
    if (
      name === 'span' &&
      !this.id &&
      !this.attributes &&
      className !== 'lang' &&
      roleOfClass(className) !== 'dropped'
    ) {
      tree.open(name);
      return undefined;
    }
    tree.closeImpliedBy(name);
    const element = new Element(name);
    // The ids of index markers are renumbered at every build.
    element.id = className === 'indexterm' ? '' : this.id;
    element.className = className;
    element.href = this.href;
    element.attributes = this.attributes;
    element.role = roleOf(element);
    // An accordion's heading is all button.
    if (name === 'button' && tree.current.level > 0 && tree.current.textLength === 0) element.role = 'text';
    // A code block's language label.
    if (className === 'lang' && tree.current.className.includes('language-')) element.role = 'dropped';
    if (HEAD_TAGS.has(name) && !tree.isOpen('svg') && !tree.isOpen('noscript')) this.result.head.push(element);
    tree.open(name, element);
    return element;
  }

  private skip(element: Element, from: number): void {
    const end = elementEnd(this.html, element.name, from);
    const holdsMain = from <= this.mainAt && (end < 0 || this.mainAt < end);
    if (holdsMain) element.role = 'text';
    // Searching again after each unclosed tag would take quadratic time.
    if (end < 0 || holdsMain || (this.result.marked && SEARCH_MARK.test(this.html.slice(from, end))))
      this.skipping = false;
    if (!this.skipping) return;
    if (element.name === 'nav') this.result.navigation.push(this.html.slice(from, end));
    this.resumeAt = end;
    this.tokenizer.pause();
  }
}

export const parseHtml = (html: string, fileName = '', added?: AddedAttributes): ParsedHtml =>
  new HtmlReader(html, fileName, added).read();
