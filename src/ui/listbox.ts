import { element, fill, setAttributes } from './dom.ts';

/** The popup of the ARIA combobox pattern: focus stays in the input, which names the active option. */
export class Listbox {
  readonly root = element('div', { id: 'results', role: 'listbox', tabindex: '-1', part: 'results', hidden: '' });
  options: HTMLElement[] = [];
  /** The place of the active option, or -1 before the visitor has moved to one. */
  active = -1;
  private readonly input: HTMLInputElement;

  constructor(input: HTMLInputElement) {
    this.input = input;
    setAttributes(input, {
      role: 'combobox',
      'aria-autocomplete': 'list',
      'aria-controls': this.root.id,
      'aria-expanded': 'false',
    });
    this.root.onmousedown = (event) => event.preventDefault();
    // Not pointerover, which also fires when the arrow keys scroll the list under a resting pointer.
    this.root.onmousemove = ({ target }) => {
      const at = this.options.findIndex((option) => option.contains(target as Node));
      if (at >= 0) this.activate(at);
    };
  }

  /** The first `kept` groups stay as they are, and so does the visitor's place among them. */
  show(groups: HTMLElement[], kept: number): void {
    if (kept) this.root.append(...groups.slice(kept));
    else fill(this.root, ...groups);
    this.options = [...this.root.querySelectorAll<HTMLElement>('[role=option]')];
    this.options.forEach((option, at) => {
      setAttributes(option, { id: `option-${at}`, 'aria-selected': 'false' });
    });
    this.root.hidden = !groups.length;
    this.input.setAttribute('aria-expanded', `${!this.root.hidden}`);
    this.activate(kept ? this.active : -1);
    if (kept) groups[kept]?.scrollIntoView({ block: 'nearest' });
    else this.root.scrollTop = 0;
  }

  /** Moves by one option, around the ends. */
  move(step: 1 | -1): void {
    const count = this.options.length;
    if (!count) return;
    this.activate((Math.max(this.active, step > 0 ? -1 : 0) + step + count) % count);
    this.options[this.active].scrollIntoView({ block: 'nearest' });
  }

  activate(at: number): void {
    this.options[this.active]?.setAttribute('aria-selected', 'false');
    this.options[at]?.setAttribute('aria-selected', 'true');
    this.active = at;
    setAttributes(this.input, { 'aria-activedescendant': this.options[at]?.id });
    this.root.classList.toggle('moved', at >= 0);
  }
}
