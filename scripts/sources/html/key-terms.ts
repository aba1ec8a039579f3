import type { Element } from './element.ts';

const MAX_LENGTH = 80;
const CODE = new Set(['code', 'tt', 'kbd', 'samp', 'var']);

function shortText(element: Element, maxWords: number): string {
  if (element.textLength > MAX_LENGTH) return '';
  const text = element.text();
  return text.split(' ').length <= maxWords ? text : '';
}

/** The code that the element's text starts with. */
function leadingCode(element: Element): Element | undefined {
  const first = element.children.find((child) =>
    typeof child === 'string' ? child.trim() !== '' : child.textLength > 0 && child.role !== 'dropped',
  );
  if (first === undefined || typeof first === 'string' || first.name === 'pre') return undefined;
  return CODE.has(first.name) ? first : leadingCode(first);
}

/** An item that is all link names another page, and not a term of this one. */
function itemTerm(item: Element): string {
  if (item.linkLength - item.localLinkLength === item.textLength) return '';
  const code = leadingCode(item);
  return code ? shortText(code, 6) : shortText(item, 4);
}

/** The term that this element sets off, if any, under this heading. */
export function keyTermOf(element: Element, heading: string): string {
  switch (element.name) {
    case 'dt':
      return shortText(element, 8) || itemTerm(element);
    case 'dfn':
    case 'strong':
    case 'b':
      return shortText(element, 6);
    case 'em': {
      // An entry's text names its parameters in italics.
      const text = shortText(element, 4);
      const parametersAt = heading.indexOf('(');
      return parametersAt >= 0 && heading.includes(text, parametersAt) ? '' : text;
    }
    case 'li':
      return itemTerm(element);
    case 'tr': {
      const cells = element.elements;
      const isHeader = cells.every((cell) => cell.name === 'th');
      return isHeader ? '' : itemTerm(cells[0]);
    }
    default:
      return '';
  }
}
