import type { SearchResponse } from '../search/result.ts';
import type { SearchOptions } from './client.ts';
import { button, type Child, element, fill } from './dom.ts';
import { facetRows } from './facets.ts';
import { icon } from './icons.ts';
import { Listbox } from './listbox.ts';
import { type Choose, hitGroup } from './results.ts';
import { type Fetcher, Session } from './session.ts';
import { fillIn, type Strings } from './strings.ts';

/** Android keyboards compose plain words too, so waiting for the end would mean no results until a space. */
const COMPOSES_EVERY_WORD = /Android/.test(navigator.userAgent);

export interface PanelHost {
  strings: Strings;
  fetcher: Fetcher;
  choose: Choose;
  /** Closes the dialog. The inline form has none. */
  close?: () => void;
}

/** The input, filters, results and messages, which the dialog and the inline form share. */
export class Panel {
  readonly root: HTMLElement;
  readonly input: HTMLInputElement;
  readonly session: Session;
  private readonly host: PanelHost;
  private readonly listbox: Listbox;
  private readonly filters = element('div', { class: 'filters', part: 'filters' });
  private readonly message = element('div', { class: 'message', part: 'message', role: 'status' });
  private readonly count = element('span', { role: 'status', dir: 'auto' });
  private readonly moreButton: HTMLButtonElement;
  private readonly chosen = new Set<string>();
  private everywhere = false;
  private shown?: SearchResponse;
  /** Enter was pressed before the reply to the typed text had come. */
  private waitingEnter?: KeyboardEvent;

  constructor(host: PanelHost) {
    const { strings, close } = host;
    this.host = host;
    this.session = new Session(
      (query, options) => host.fetcher(query, { ...options, ...this.narrowing() }),
      () => this.render(),
    );
    this.input = element('input', {
      part: 'input',
      'aria-label': strings.search,
      placeholder: strings.placeholder,
      maxlength: '1024',
      inputmode: 'search',
      enterkeyhint: 'go',
      autocomplete: 'off',
      autocapitalize: 'off',
      autocorrect: 'off',
      spellcheck: 'false',
    });
    this.listbox = new Listbox(this.input);
    this.moreButton = this.action(strings.more, () => this.session.more());
    const key = (name: string): HTMLElement => element('kbd', {}, name);
    const hints = [
      key('↑'),
      key('↓'),
      strings.navigate,
      key('↵'),
      strings.open,
      ...(close ? [key('esc'), strings.close] : []),
    ];
    this.listbox.root.setAttribute('aria-label', strings.results);
    this.root = element(
      'div',
      { class: 'panel', part: 'panel' },
      element(
        'div',
        { class: 'field', part: 'field' },
        icon('search'),
        this.input,
        close && button({ class: 'close', 'aria-label': strings.close }, close, icon('close')),
      ),
      this.filters,
      this.message,
      this.listbox.root,
      element(
        'div',
        { class: 'footer', part: 'footer' },
        this.count,
        this.moreButton,
        element('span', { class: 'hints', 'aria-hidden': 'true' }, ...hints),
      ),
    );
    this.input.oninput = (event) => this.onInput(event as InputEvent);
    this.input.addEventListener('compositionend', () => this.onInput());
    this.input.onkeydown = (event) => this.onKey(event);
    this.render();
  }

  search(query: string): void {
    this.input.value = query;
    this.session.search(query);
  }

  /** The dialog has closed, so a reply that is still to come must not take the visitor anywhere. */
  rest(): void {
    this.waitingEnter = undefined;
  }

  private narrowing(): SearchOptions {
    return { filter: [...this.chosen], ...(this.everywhere && { scope: [] }) };
  }

  private onInput(event?: InputEvent): void {
    const query = this.input.value;
    if ((event?.isComposing && !COMPOSES_EVERY_WORD) || query === this.session.query) return;
    this.rest();
    this.listbox.activate(-1);
    // Pasted text is whole: no further key is worth waiting for.
    if (Math.abs(query.length - this.session.query.length) > 1) this.session.search(query);
    else this.session.type(query);
  }

  private onKey(event: KeyboardEvent): void {
    // Safari ends a composition before the Enter that commits it, which then shows only by this key code.
    if (event.isComposing || event.keyCode === 229) return;
    const { listbox, session } = this;
    if (event.key === 'ArrowDown') {
      if (session.hasMore && listbox.active === listbox.options.length - 1) session.more();
      else listbox.move(1);
    } else if (event.key === 'ArrowUp') listbox.move(-1);
    else if (event.key === 'Enter') this.enter(event);
    else if (event.key === 'Escape' && !this.host.close && this.input.value) this.search('');
    else return;
    event.preventDefault();
  }

  private enter(event: KeyboardEvent): void {
    const { listbox, session } = this;
    if (session.state === 'failed' && !session.response) session.retry();
    else if (session.state === 'loading' && listbox.active < 0) this.waitingEnter = event;
    else {
      const { ctrlKey, metaKey, shiftKey } = event;
      const click = new MouseEvent('click', { ctrlKey, metaKey, shiftKey, bubbles: true, cancelable: true });
      listbox.options[Math.max(listbox.active, 0)]?.dispatchEvent(click);
    }
  }

  /** A button that may vanish once pressed, so it hands focus back to the input. */
  private action(label: string, act: () => void): HTMLButtonElement {
    const press = (): void => {
      if (this.root.matches(':has(:focus-visible)')) this.input.focus();
      act();
    };
    return button({ class: 'action', part: 'action' }, press, label);
  }

  private toggle(condition: string): void {
    if (!this.chosen.delete(condition)) this.chosen.add(condition);
    this.session.search();
  }

  private messageParts(): Child[] {
    const { response, state } = this.session;
    const { strings } = this.host;
    if (state === 'failed') return [strings.error, this.action(strings.retry, () => this.session.retry())];
    if (!response?.hits.length && state === 'loading') return [strings.loading];
    if (!response) return [this.host.close && strings.idle];
    if (response.hits.length) return [response.corrected && fillIn(strings.corrected, response.corrected)];
    const widen = (): void => {
      this.everywhere = true;
      this.session.search();
    };
    return [fillIn(strings.empty, response.query), !!response.outsideScope && this.action(strings.everywhere, widen)];
  }

  private render(): void {
    const { response, state, hasMore } = this.session;
    this.root.dataset.state = state;
    // The widening was for one search, and an empty input starts another.
    if (!this.session.query) this.everywhere = false;
    this.listbox.root.setAttribute('aria-busy', `${state === 'loading'}`);
    this.moreButton.hidden = !hasMore;
    const message = element('div', { dir: 'auto' }, ...this.messageParts());
    // A screen reader repeats a status whenever it is written.
    if (!message.textContent) fill(this.message);
    else if (message.textContent !== this.message.textContent) fill(this.message, message);
    if (response !== this.shown) this.renderResponse(response);
    const enter = this.waitingEnter;
    if (state === 'loading') return;
    this.rest();
    if (enter && state === 'ready') this.enter(enter);
  }

  private renderResponse(response?: SearchResponse): void {
    const { strings, choose } = this.host;
    const { hits = [], total = 0, totalExact, corrected, query = '', facets } = response ?? {};
    const kept = hits[0] === this.shown?.hits[0] ? (this.shown?.hits.length ?? 0) : 0;
    this.shown = response;
    this.root.classList.toggle('has-hits', hits.length > 0);
    this.listbox.show(
      hits.map((hit) => hitGroup(hit, corrected ?? query, choose)),
      kept,
    );
    const amount = total.toLocaleString() + (totalExact ? '' : '+');
    fill(this.count, total > 0 && fillIn(total === 1 ? strings.one : strings.count, amount));
    const focused = this.filters.querySelector<HTMLButtonElement>(':focus');
    fill(this.filters, ...facetRows(facets, this.chosen, strings, (condition) => this.toggle(condition)));
    if (focused)
      ([...this.filters.querySelectorAll('button')].find(({ value }) => value === focused.value) ?? this.input).focus();
  }
}
