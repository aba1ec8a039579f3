/** Elements whose end tags nobody leaves out, so that counting tags finds their end. */
const PATTERNS = new Map(
  'nav aside footer div section svg details ul table noscript template select'
    .split(' ')
    .map((name) => [name, new RegExp(`<(?:(/?)${name}(?=[\\s>])|!--|script(?=[\\s>]))`, 'gi')]),
);
const SCRIPT_END = /<\/script/gi;

export const canSkip = (name: string): boolean => PATTERNS.has(name);

/** Where the end tag starts of the element whose content starts at `from`, or -1. Much faster than tokenizing. */
export function elementEnd(html: string, name: string, from: number): number {
  const pattern = PATTERNS.get(name) as RegExp;
  let depth = 1;
  pattern.lastIndex = from;
  for (let match = pattern.exec(html); match; match = pattern.exec(html)) {
    if (match[1] !== undefined) {
      depth += match[1] ? -1 : 1;
      if (depth === 0) return match.index;
      continue;
    }
    SCRIPT_END.lastIndex = match.index;
    const end = match[0] === '<!--' ? html.indexOf('-->', match.index) : (SCRIPT_END.exec(html)?.index ?? -1);
    if (end < 0) break;
    pattern.lastIndex = end + 1;
  }
  return -1;
}
