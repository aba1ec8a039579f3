import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { Element } from './element.ts';
import { canSkip, elementEnd } from './element-end.ts';
import type { HtmlSource } from './html-source.ts';
import { NameCache } from './name-cache.ts';
import { isInheritedMethod, roleOf, roleOfClass } from './roles.ts';
import { TreeBuilder } from './tree-builder.ts';

export interface Unclosed {
  what: string;
  at: number;
}

export interface ParsedHtml {
  root: Element;
  /** The `html`, `title`, `meta`, `link` and `base` elements, in order. */
  head: Element[];
  /** Whether any element has a `data-pagefind-*` or `data-search-*` attribute. */
  marked: boolean;
  /** The first trail of breadcrumbs. */
  breadcrumb?: Element;
  /** Each navigation block that was passed over. */
  navigation: HtmlSource[];
  /** What took in the rest of the page because it is never closed, and where it starts. */
  unclosed?: Unclosed;
}

/** Empty attributes to add to the elements whose tags start at these bytes. */
export type AddedAttributes = Map<number, string[]>;

const SEARCH_MARK = /data-(?:pagefind|search)-/i;
const MAIN_TAG = /<main[\s>]|role=["']?main\b/;
const RAW_TEXT = /^(script|style|title|textarea|xmp|iframe|noembed|noframes)$/;
const HEAD_TAGS = new Set(['html', 'title', 'meta', 'link', 'base']);
const ROLE_ATTRIBUTES = new Set(['role', 'hidden', 'aria-hidden', 'aria-label', 'style', 'rel', 'accesskey']);
const names = new NameCache((name) => name.toLowerCase());
const classLists = new NameCache((list) => list);

/** Turns htmlparser2's tokens into a pruned tree. Its own parser is quadratic in depth, and cannot pass over a sidebar. */
class HtmlReader implements TokenizerCallbacks {
  private readonly tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: true }, this);
  private readonly tree: TreeBuilder;
  private readonly source: HtmlSource;
  /** A character for each byte. Markup is ASCII, so only text needs decoding. */
  private readonly html: string;
  private readonly added: AddedAttributes | undefined;
  private readonly result: ParsedHtml;
  /** Where in `html` the tokenizer's input starts, and where it is to start next. */
  private base = 0;
  private resumeAt = -1;
  private skipping: boolean;
  /** Where the last element ends whose source was searched. Searching inside it again would take quadratic time. */
  private searchedTo = 0;
  /** Where the last whole tag or comment ends. */
  private markupEnd = 0;
  private tagAt = 0;
  private name = '';
  private attribute = '';
  private valueStart = 0;
  private valueEnd = 0;
  private keepsAll = false;
  private id = '';
  private className = '';
  private href: string | undefined;
  private attributes: Map<string, string> | undefined;

  constructor(source: HtmlSource, fileName: string, added?: AddedAttributes) {
    this.source = source;
    this.html = source.raw;
    this.added = added;
    this.tree = new TreeBuilder(fileName);
    this.skipping = added === undefined;
    this.result = {
      root: this.tree.root,
      head: [],
      marked: added !== undefined || SEARCH_MARK.test(source.raw),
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
    this.result.unclosed = this.findUnclosed();
    this.tokenizer.end();
    this.tree.closeFrom(1);
    return this.result;
  }

  ontext(start: number, end: number): void {
    this.tree.text(this.source.text(this.base + start, this.base + end, decodeHTML));
  }

  onopentagname(start: number, end: number): void {
    this.tagAt = this.base + start - 1;
    this.name = this.nameAt(start, end);
    this.keepsAll = this.result.marked || HEAD_TAGS.has(this.name);
    this.id = this.className = '';
    this.href = this.attributes = undefined;
  }

  onattribname(start: number, end: number): void {
    this.attribute = this.nameAt(start, end);
    this.valueStart = this.valueEnd = 0;
  }

  onattribdata(start: number, end: number): void {
    this.valueStart = this.base + start;
    this.valueEnd = this.base + end;
  }

  onattribend(): void {
    const { attribute } = this;
    if (attribute === 'class') this.className = classLists.read(this.source, this.valueStart, this.valueEnd);
    else if (attribute === 'href') this.href = this.value();
    else if (attribute === 'id') this.id = this.value();
    else if (attribute === 'name' && this.name === 'a') this.id ||= this.value();
    if (!this.keepsAll && !ROLE_ATTRIBUTES.has(attribute)) return;
    const value = this.value();
    // Highlighted code has a style on every token.
    if (attribute !== 'style' || value.includes('none')) this.keep(attribute, value);
  }

  onopentagend(end: number): void {
    const from = this.base + end + 1;
    this.markupEnd = from;
    const element = this.openElement();
    if (!element) return;
    if (element.name === 'details' && element.className.includes('method-toggle') && from > this.searchedTo) {
      const to = elementEnd(this.html, element.name, from);
      this.searchedTo = to < 0 ? this.html.length : to;
      if (to > 0 && isInheritedMethod(this.html.slice(from, to))) element.role = 'dropped';
    }
    if (element.role === 'dropped' && this.skipping && canSkip(element.name)) this.skip(element, from);
  }

  onselfclosingtag(end: number): void {
    this.markupEnd = this.base + end;
    const before = this.tree.current;
    this.openElement();
    if (this.tree.current !== before || this.name === 'span') this.tree.close(this.name);
  }

  onclosetag(start: number, end: number): void {
    this.markupEnd = this.base + end;
    this.tree.close(this.nameAt(start, end));
  }

  oncomment(_start: number, end: number): void {
    this.markupEnd = this.base + end;
  }

  oncdata(start: number, end: number): void {
    this.oncomment(start, end);
  }

  onattribentity(): void {}
  ontextentity(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}

  /** Text holds no tag, so one after the last markup was swallowed. */
  private findUnclosed(): Unclosed | undefined {
    const { html, markupEnd } = this;
    const { name } = this.tree.current;
    if (name === 'plaintext' || !/<\/?[a-z]+>/i.test(html.slice(markupEnd))) return undefined;
    if (RAW_TEXT.test(name)) return { what: `<${name}>`, at: this.tagAt };
    if (this.tagAt >= markupEnd) return { what: "attribute's quote", at: this.tagAt };
    return { what: 'comment', at: html.indexOf('<!', markupEnd) };
  }

  private nameAt(start: number, end: number): string {
    return names.read(this.source, this.base + start, this.base + end);
  }

  private value(): string {
    return this.source.text(this.valueStart, this.valueEnd, decodeHTMLAttribute);
  }

  private keep(attribute: string, value: string): void {
    this.attributes ??= new Map();
    this.attributes.set(attribute.replace('data-pagefind-', 'data-search-'), value);
  }

  private openElement(): Element | undefined {
    const { name, tree, className } = this;
    if (this.added) for (const attribute of this.added.get(this.tagAt) ?? []) this.keep(attribute, '');
    if (
      name === 'span' &&
      !this.id &&
      !this.attributes &&
      className !== 'lang' &&
      roleOfClass(className) !== 'dropped'
    ) {
      tree.open(name, className);
      return undefined;
    }
    tree.closeImpliedBy(name);
    // Doxygen's page title is no heading element.
    const element = new Element(name, className === 'headertitle' ? 1 : undefined);
    // The ids of index markers are renumbered at every build.
    element.id = className === 'indexterm' ? '' : this.id;
    element.className = className;
    element.href = this.href;
    element.attributes = this.attributes;
    element.role = roleOf(element, tree.current);
    if (HEAD_TAGS.has(name) && !tree.isOpen('svg') && !tree.isOpen('noscript')) this.result.head.push(element);
    if (element.role === 'breadcrumb') this.result.breadcrumb ??= element;
    tree.open(name, className, element);
    return element;
  }

  private skip(element: Element, from: number): void {
    const end = elementEnd(this.html, element.name, from);
    const holdsMain = MAIN_TAG.test(this.html.slice(from, end < 0 ? undefined : end));
    if (holdsMain) element.role = 'text';
    // Searching again after each unclosed tag would take quadratic time.
    if (end < 0 || holdsMain || (this.result.marked && SEARCH_MARK.test(this.html.slice(this.tagAt, end))))
      this.skipping = false;
    if (!this.skipping) return;
    if (element.name === 'nav') this.result.navigation.push(this.source.slice(from, end));
    this.resumeAt = end;
    this.tokenizer.pause();
  }
}

export const parseHtml = (source: HtmlSource, fileName = '', added?: AddedAttributes): ParsedHtml =>
  new HtmlReader(source, fileName, added).read();
