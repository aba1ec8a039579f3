import type { Hit, SectionHit } from '../search/result.ts';
import { type Child, element } from './dom.ts';
import { icon } from './icons.ts';
import { safeHref } from './links.ts';
import { snippetNodes, titleMarker } from './marks.ts';

/** Says that the visitor chose an option. */
export type Choose = (hit: Hit, href: string | undefined, event: MouseEvent) => void;

const line = (part: string, ...children: Child[]): HTMLElement =>
  element('span', { class: part, part, dir: 'auto' }, ...children);

/** One page: a first option for its best section, which the snippet quotes, and one for each other section. */
export function hitGroup(hit: Hit, query: string, choose: Choose): HTMLElement {
  const title = hit.title || hit.url || hit.id;
  const mark = titleMarker(query, hit.snippet);
  const heading = ({ trail, title }: SectionHit): Child[] => {
    const parent = trail?.at(-1);
    return [parent && element('span', { class: 'parent' }, ...mark(parent)), parent && ' › ', ...mark(title)];
  };
  const option = (url: string, kind: 'page' | 'section', ...lines: Child[]): HTMLElement => {
    const href = safeHref(url);
    const link = element(
      'a',
      { href, role: 'option', tabindex: '-1', class: kind, part: 'option' },
      icon(kind),
      element('span', { class: 'lines' }, ...lines),
      icon('enter'),
    );
    link.onclick = (event) => choose(hit, href, event);
    return link;
  };
  const [best, ...rest] = hit.sections;
  const others = rest.filter((section) => section.title !== hit.title && section.url !== best.url);
  const namesSection = best && best.title !== hit.title;
  return element(
    'div',
    { role: 'group', 'aria-label': title, part: 'hit' },
    option(
      best?.url ?? hit.url,
      'page',
      element(
        'span',
        { class: 'top' },
        line(
          'title',
          ...mark(title),
          namesSection && element('span', { class: 'heading' }, ' › ', ...mark(best.title)),
        ),
        hit.category && line('category', hit.category),
      ),
      hit.snippet && line('snippet', ...snippetNodes(hit.snippet)),
    ),
    ...others.map((section) => option(section.url, 'section', line('title', ...heading(section)))),
  );
}
