import { selectAll } from 'css-select';
import { DomHandler, Parser } from 'htmlparser2';
import type { Selectors } from '../../config/config.ts';
import { UserError } from '../../user-error.ts';
import type { HtmlSource } from './html-source.ts';
import type { AddedAttributes } from './parse-html.ts';

const MAX_DEPTH = 2000;

const MARKS: [keyof Selectors, string][] = [
  ['content', 'data-search-selected'],
  ['exclude', 'data-search-ignore'],
  ['title', 'data-search-selected-title'],
];

class ShallowHandler extends DomHandler {
  override onopentag(name: string, attributes: Record<string, string>): void {
    if (this.tagStack.length > MAX_DEPTH) throw new Error(`elements are nested more than ${MAX_DEPTH} deep`);
    super.onopentag(name, attributes);
  }
}

/** Keys the attributes by bytes in place of code units. */
function byByte(added: AddedAttributes, html: string): AddedAttributes {
  const moved: AddedAttributes = new Map();
  let [unit, byte] = [0, 0];
  for (const [at, attributes] of [...added].sort(([a], [b]) => a - b)) {
    byte += Buffer.byteLength(html.slice(unit, at));
    unit = at;
    moved.set(byte, attributes);
  }
  return moved;
}

/** The kinds of selector that matched something. */
export function matchedKinds(added: AddedAttributes): (keyof Selectors)[] {
  const attributes = new Set([...added.values()].flat());
  return MARKS.filter(([, attribute]) => attributes.has(attribute)).map(([kind]) => kind);
}

/** Marks the elements that the configured selectors match. Selectors need the whole tree, so this parses once more. */
export function selectedAttributes(source: HtmlSource, selectors: Selectors, file: string): AddedAttributes {
  const html = source.bytes.toString();
  const added: AddedAttributes = new Map();
  try {
    const handler = new ShallowHandler(undefined, { withStartIndices: true });
    new Parser(handler).end(html);
    for (const [key, attribute] of MARKS) {
      if (selectors[key].length === 0) continue;
      for (const { startIndex } of selectAll(selectors[key].join(','), handler.root.children)) {
        const at = startIndex as number;
        added.set(at, [...(added.get(at) ?? []), attribute]);
      }
    }
  } catch (error) {
    throw new UserError(`${file}: the configured selectors cannot be applied: ${(error as Error).message}.`);
  }
  return byByte(added, html);
}
