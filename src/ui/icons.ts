import { setAttributes } from './dom.ts';

const SVG = 'http://www.w3.org/2000/svg';

const PATHS = {
  search: 'M15 9A6 6 0 1 1 3 9a6 6 0 0 1 12 0m-1.5 4.5 4 4',
  page: 'M11.5 2.5h-7v15h11v-11zv4h4M7.5 10.5h5m-5 3h5',
  section: 'M8 4 6.5 16m7-12L12 16M4.5 8h12m-13 4h12',
  enter: 'M16 5v5a2 2 0 0 1-2 2H4m3.5-3.5L4 12l3.5 3.5',
  close: 'm5 5 10 10m0-10L5 15',
};

export function icon(name: keyof typeof PATHS): SVGElement {
  const svg = document.createElementNS(SVG, 'svg');
  setAttributes(svg, { viewBox: '0 0 20 20', class: `${name}-icon`, 'aria-hidden': 'true' });
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', PATHS[name]);
  return svg;
}
