import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { Element } from './element.ts';
import { canSkip, elementEnd } from './element-end.ts';
import type { HtmlSource } from './html-source.ts';
import { NameCache } from './name-cache.ts';
import { isInheritedMethod, roleOf, roleOfClass } from './roles.ts';
import { Token, Tokenizer, type Unclosed } from './tokenizer.ts';
import { TreeBuilder } from './tree-builder.ts';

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
  unclosed?: Unclosed;
}

/** Empty attributes to add to the elements whose tags start at these bytes. */
export type AddedAttributes = Map<number, string[]>;

const SEARCH_MARK = /data-(?:pagefind|search)-/i;
const MAIN_TAG = /<main[\s>]|role=["']?main\b/;
const HEAD_TAGS = new Set(['html', 'title', 'meta', 'link', 'base']);
const ROLE_ATTRIBUTES = new Set(['role', 'hidden', 'aria-hidden', 'aria-label', 'style', 'rel', 'accesskey']);
const classLists = new NameCache((list) => list);

/** Turns tokens into a pruned tree. */
class HtmlReader {
  private readonly source: HtmlSource;
  private readonly tokens: Tokenizer;
  private readonly tree: TreeBuilder;
  private readonly added: AddedAttributes | undefined;
  private readonly result: ParsedHtml;
  private skipping: boolean;
  /** Where the last element ends whose source was searched. Searching inside it again would take quadratic time. */
  private searchedTo = 0;
  private id = '';
  private className = '';
  private href: string | undefined = undefined;
  private attributes: Map<string, string> | undefined = undefined;

  constructor(source: HtmlSource, fileName: string, added?: AddedAttributes) {
    this.source = source;
    this.tokens = new Tokenizer(source);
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
    const { source, tokens, tree } = this;
    for (let token = tokens.next(); token !== Token.end; token = tokens.next()) {
      if (token === Token.text) tree.text(source.text(tokens.start, tokens.at, decodeHTML));
      else if (token === Token.endTag) tree.close(tokens.name);
      else this.readStartTag();
    }
    tree.closeFrom(1);
    this.result.unclosed = tokens.unclosed;
    return this.result;
  }

  private readStartTag(): void {
    const { tokens, tree } = this;
    this.readAttributes();
    if (tokens.unclosed) return;
    const before = tree.current;
    const element = this.openElement();
    if (tokens.selfClosing) {
      if (tree.current !== before || tokens.name === 'span') tree.close(tokens.name);
    } else if (element) {
      if (element.name === 'details' && element.className.includes('method-toggle')) this.dropIfInherited(element);
      if (element.role === 'dropped' && this.skipping && canSkip(element.name)) this.skip(element);
    }
  }

  private readAttributes(): void {
    const { tokens } = this;
    this.id = this.className = '';
    this.href = this.attributes = undefined;
    const keepsAll = this.result.marked || (tokens.name !== 'span' && HEAD_TAGS.has(tokens.name));
    while (tokens.nextAttribute()) {
      const { attribute } = tokens;
      if (attribute === 'class') this.className = classLists.read(this.source, tokens.valueStart, tokens.valueEnd);
      else if (attribute === 'href') this.href = this.value();
      else if (attribute === 'id') this.id = this.value();
      else if (attribute === 'name' && tokens.name === 'a') this.id ||= this.value();
      if (!keepsAll && (attribute === 'class' || !ROLE_ATTRIBUTES.has(attribute))) continue;
      const value = this.value();
      // Highlighted code has a style on every token.
      if (attribute !== 'style' || value.includes('none')) this.keep(attribute, value);
    }
    if (this.added) for (const attribute of this.added.get(tokens.start) ?? []) this.keep(attribute, '');
  }

  private value(): string {
    return this.source.text(this.tokens.valueStart, this.tokens.valueEnd, decodeHTMLAttribute);
  }

  private keep(attribute: string, value: string): void {
    this.attributes ??= new Map();
    this.attributes.set(attribute.replace('data-pagefind-', 'data-search-'), value);
  }

  private openElement(): Element | undefined {
    const { tree, className } = this;
    const { name } = this.tokens;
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

  private dropIfInherited(method: Element): void {
    const { raw } = this.source;
    const from = this.tokens.at;
    if (from <= this.searchedTo) return;
    const to = elementEnd(raw, method.name, from);
    this.searchedTo = to < 0 ? raw.length : to;
    if (to > 0 && isInheritedMethod(raw.slice(from, to))) method.role = 'dropped';
  }

  private skip(element: Element): void {
    const { source, tokens } = this;
    const { raw } = source;
    const end = elementEnd(raw, element.name, tokens.at);
    const holdsMain = MAIN_TAG.test(raw.slice(tokens.at, end < 0 ? undefined : end));
    if (holdsMain) element.role = 'text';
    // Searching again after each unclosed tag would take quadratic time.
    if (end < 0 || holdsMain || (this.result.marked && SEARCH_MARK.test(raw.slice(tokens.start, end))))
      this.skipping = false;
    if (!this.skipping) return;
    if (element.name === 'nav') this.result.navigation.push(source.slice(tokens.at, end));
    tokens.at = end;
  }
}

export const parseHtml = (source: HtmlSource, fileName = '', added?: AddedAttributes): ParsedHtml =>
  new HtmlReader(source, fileName, added).read();
