import type { Explanation } from '../../../src/ranking/explanation.ts';
import { element } from '../../../src/ui/dom.ts';

const HUES = new Map([
  ['title', 265],
  ['headings', 215],
  ['text', 165],
  ['muted', 120],
  ['links', 75],
  ['terms', 45],
  ['slug', 15],
  ['best section', 345],
  ['adjacent', 305],
]);

const figure = (value: number): string => `${Number(value.toPrecision(3))}`;

/** A dot or bar in the colour of a field or bonus. */
export function swatch(source: string, className = 'dot'): HTMLElement {
  const made = element('span', { class: className });
  const hue = HUES.get(source) ?? [...source].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 360, 0);
  made.style.setProperty('--hue', `${hue}`);
  return made;
}

function bar(source: string, share: number): HTMLElement {
  const made = swatch(source, 'bar');
  made.style.width = `${100 * share}%`;
  return made;
}

/** What each field and each kind of bonus adds to the text's score. */
function shares(part: Explanation, totals = new Map<string, number>()): Map<string, number> {
  if (part.formula === 'sum' && part.name !== 'bonus') {
    for (const inner of part.parts ?? []) shares(inner, totals);
  } else {
    const source = (part.about ?? part.name).split(':')[0];
    totals.set(source, (totals.get(source) ?? 0) + part.value);
  }
  return totals;
}

function tree({ name, about, value, formula, parts = [] }: Explanation): HTMLElement {
  const label = [element('b', {}, figure(value)), ` ${name} `, about && element('i', {}, about)];
  if (parts.some((part) => part.parts)) return element('li', {}, ...label, element('ul', {}, ...parts.map(tree)));
  const inputs = parts.map((part) => `${part.name} ${figure(part.value)}`).join(', ');
  return element('li', { title: formula }, ...label, element('small', {}, ` ${inputs}`));
}

/** A score as one stacked bar, to the scale of `best`, which opens to show every part. */
export function scoreBars(score: Explanation, best: number): HTMLElement {
  const [text, ...factors] = score.formula === 'product' && score.parts ? score.parts : [score];
  const parts = [...shares(text)].filter(([, value]) => value > 0).sort((a, b) => b[1] - a[1]);
  const scale = score.value / text.value / best;
  return element(
    'details',
    {},
    element(
      'summary',
      {},
      element('span', { class: 'bars' }, ...parts.map(([source, value]) => bar(source, value * scale))),
      element(
        'span',
        { class: 'legend' },
        ...parts.map(([source, value]) => element('span', {}, swatch(source), `${source} ${figure(value)}`)),
        ...factors.map(({ name, about, value }) => element('span', {}, `× ${figure(value)} ${about ?? name}`)),
      ),
    ),
    element('ul', {}, tree(score)),
  );
}
