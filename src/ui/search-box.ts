import type { Hit, SearchResponse } from '../search/result.ts';
import { createClient, type SearchClient, type SearchOptions } from './client.ts';
import { button, element, fill } from './dom.ts';
import { icon } from './icons.ts';
import { commaList, onThemeChange, pageIsDark, pageScope } from './page-context.ts';
import { Panel } from './panel.ts';
import { isShortcut, SHORTCUT_LABEL } from './shortcuts.ts';
import { readStrings, type Strings } from './strings.ts';
import css from './styles.css';

// A module has no document.currentScript, and import.meta is a syntax error in a classic script. A stack serves both.
const scriptUrl = new Error().stack?.match(/https?:\/\/\S+(?=:\d+:\d+)/)?.[0];

// A Content-Security-Policy restricts <style> elements, but not constructed sheets.
const sheet = new CSSStyleSheet();
sheet.replaceSync(css);

/** An idle isolate is soon evicted, so one warm-up does not last for the life of the page. */
const WARM_FOR_MS = 30_000;

export class SearchBox extends HTMLElement {
  static observedAttributes = ['strings', 'inline', 'theme'];
  private readonly shadow = this.attachShadow({ mode: 'open' });
  private readonly frame = element('div', { class: 'frame' });
  private panel?: Panel;
  private dialog?: HTMLDialogElement;
  private connection?: AbortController;
  private warmUntil = 0;

  connectedCallback(): void {
    this.connection = new AbortController();
    const { signal } = this.connection;
    this.shadow.adoptedStyleSheets = [sheet];
    fill(this.shadow, this.frame);
    this.build();
    onThemeChange(() => this.applyTheme(), signal);
    // Capturing lets the box take the keys from a theme's own search, which it replaces.
    window.addEventListener('keydown', (event) => this.onShortcut(event), { signal, capture: true });
    // From outside, keys typed here seem to come from no input at all, and would set off the site's shortcuts.
    for (const type of ['keydown', 'keypress', 'keyup']) {
      this.frame.addEventListener(
        type,
        (event) => event.composedPath().includes(this.panel?.root as Node) && event.stopPropagation(),
        { signal },
      );
    }
  }

  disconnectedCallback(): void {
    this.connection?.abort();
    this.connection = undefined;
    this.panel?.rest();
  }

  attributeChangedCallback(name: string): void {
    if (!this.connection) return;
    if (name === 'theme') this.applyTheme();
    else this.build();
  }

  /** Opens the dialog, or moves focus to the inline form. With a query, also searches for it. */
  open(query?: string): void {
    if (!this.panel) return;
    this.applyTheme();
    if (this.dialog && !this.dialog.open) this.dialog.showModal();
    this.panel.input.focus();
    this.panel.input.select();
    // A single-page site may have changed its language or version since these results were found.
    this.panel.search(query ?? this.panel.input.value);
  }

  close(): void {
    this.panel?.rest();
    this.dialog?.close();
  }

  private build(): void {
    const strings = readStrings(this.getAttribute('strings'));
    const inline = this.hasAttribute('inline');
    this.panel = new Panel({
      strings,
      fetcher: (query, options) => this.search(query, options),
      choose: (hit, href, event) => this.choose(hit, href, event),
      close: inline ? undefined : (): void => this.close(),
    });
    this.panel.input.onfocus = () => this.warm();
    this.dialog = inline ? undefined : this.buildDialog(strings, this.panel);
    fill(this.frame, this.dialog && this.buildButton(strings), this.dialog ?? this.panel.root);
    this.applyTheme();
  }

  private buildDialog(strings: Strings, panel: Panel): HTMLDialogElement {
    const dialog = element('dialog', { part: 'dialog', 'aria-label': strings.search }, panel.root);
    // Only the backdrop reports the dialog itself as its target.
    dialog.onmousedown = (event) => {
      if (event.target !== dialog) return;
      event.preventDefault();
      this.close();
    };
    dialog.oncancel = () => panel.rest();
    return dialog;
  }

  private buildButton({ search }: Strings): HTMLButtonElement {
    return button(
      {
        class: 'opener',
        part: 'button',
        'aria-label': search,
        'aria-haspopup': 'dialog',
        'aria-keyshortcuts': 'Control+K Meta+K /',
      },
      () => this.open(),
      icon('search'),
      element('span', {}, search),
      // Drawn by CSS, because text here would count as part of the button's visible label.
      element('kbd', { 'data-keys': SHORTCUT_LABEL }),
    );
  }

  private applyTheme(): void {
    const theme = this.getAttribute('theme');
    this.frame.classList.toggle('dark', theme === 'dark' || (theme !== 'light' && pageIsDark()));
  }

  private onShortcut(event: KeyboardEvent): void {
    // A site may have a box for each screen width, of which one is on show.
    if (!isShortcut(event) || !this.getClientRects().length) return;
    event.preventDefault();
    event.stopPropagation();
    if (this.dialog?.open) this.close();
    else this.open();
  }

  private choose(hit: Hit, href: string | undefined, event: MouseEvent): void {
    const selection = new CustomEvent('edge25-select', { detail: { hit, href }, bubbles: true, cancelable: true });
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (!this.dispatchEvent(selection)) event.preventDefault();
    // A link to an anchor of this page loads nothing, so the dialog would stay in the way.
    this.close();
  }

  /** An empty query starts the isolate and has it read the manifest. No search waits for it. */
  private warm(): void {
    if (Date.now() < this.warmUntil) return;
    this.warmUntil = Date.now() + WARM_FOR_MS;
    this.client()
      .search('', { cache: false })
      .catch(() => undefined);
  }

  private search(query: string, options: SearchOptions): Promise<SearchResponse> {
    const facets = commaList(this.getAttribute('facets'));
    return this.client().search(query, {
      facets,
      // The visitor decides on a key that is offered as a facet.
      scope: pageScope(this).filter((condition) => !facets.includes(condition.split(':')[0])),
      ...options,
      filter: [...commaList(this.getAttribute('filter')), ...(options.filter ?? [])],
    });
  }

  private client(): SearchClient {
    return createClient({
      endpoint: this.getAttribute('endpoint') ?? new URL('.', scriptUrl ?? location.origin).href,
      index: this.getAttribute('index') ?? undefined,
      token: this.getAttribute('token') ?? undefined,
    });
  }
}
