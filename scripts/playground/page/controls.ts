import type { ManifestHeader } from '../../../src/format/manifest.ts';
import { BUILT_IN_FIELDS, Field, type Tuning } from '../../../src/format/settings.ts';
import { type RankingName, resolveFields } from '../../../src/ranking/parameters.ts';
import { type Child, element } from '../../../src/ui/dom.ts';
import type { IndexInfo } from '../../../src/worker/index-info.ts';
import { swatch } from './bars.ts';

/** Sliders for k1, b and the field weights. Only those that were moved override the index's own settings. */
export class Controls {
  private moved: Pick<Tuning, 'k1' | 'b'> = {};
  private readonly weights = new Map<string, number>();
  private readonly changed: () => void;

  constructor(changed: () => void) {
    this.changed = changed;
  }

  sliders(info: IndexInfo, ranking: RankingName): Child[] {
    // The engine knows the built-in fields by their places, so those that are empty must be listed too.
    const names = [...new Set([...BUILT_IN_FIELDS, ...info.fields])];
    const header = { fields: names.map((name) => ({ name, documents: 1, words: 1 })), tuning: info.tuning };
    const fields = resolveFields(header as ManifestHeader, ranking, this.tuning());
    const text = fields[Field.text];
    return [
      this.slider(['k1'], text.k1, 4, (k1) => Object.assign(this.moved, { k1 })),
      this.slider(['b'], text.b, 1, (b) => Object.assign(this.moved, { b })),
      element('h2', {}, 'Field weights'),
      ...fields
        .filter(({ name }) => info.fields.includes(name))
        .map(({ name, weight }) => this.slider([swatch(name), name], weight, 4, (to) => this.weights.set(name, to))),
    ];
  }

  reset(): void {
    this.moved = {};
    this.weights.clear();
  }

  parameters(): [string, string][] {
    return [
      ...Object.entries(this.moved).map(([name, value]): [string, string] => [name, `${value}`]),
      ...[...this.weights].map(([name, weight]): [string, string] => ['weight', `${name}:${weight}`]),
    ];
  }

  /** What was moved, as the configuration's `ranking`. */
  tuning(): Tuning {
    const fields = Object.fromEntries([...this.weights].map(([name, weight]) => [name, { weight }]));
    return { ...this.moved, fields: this.weights.size > 0 ? fields : undefined };
  }

  private slider(label: Child[], value: number, most: number, set: (value: number) => void): HTMLElement {
    const max = `${Math.max(most, value)}`;
    const input = element('input', { type: 'range', min: '0', max, step: '0.05', value: `${value}` });
    const shown = element('span', { 'aria-hidden': 'true' }, value.toFixed(2));
    input.oninput = () => {
      shown.textContent = input.valueAsNumber.toFixed(2);
      set(input.valueAsNumber);
      this.changed();
    };
    return element('label', {}, element('span', {}, ...label), input, shown);
  }
}
