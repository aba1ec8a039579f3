import type { Section } from '../../indexer/document.ts';
import type { FlatSection } from '../page.ts';

/** Gives each section its trail, and puts the text under the title, with all before it, in the first. */
export function nestSections(flat: FlatSection[], titleSection: FlatSection | undefined): Section[] {
  const lead: Section = { anchor: '', heading: '', trail: [], text: '' };
  const sections = [lead];
  const above: { level: number; heading: string; anchor: string }[] = [];
  for (const section of flat) {
    const { level, heading, text, weights } = section;
    if (level === 0 || section === titleSection) {
      above.length = 0;
      if (text === '') continue;
      const shift = lead.text === '' ? 0 : lead.text.length + 1;
      lead.text = shift === 0 ? text : `${lead.text} ${text}`;
      const shifted = weights?.map(({ start, end, weight }) => ({ start: start + shift, end: end + shift, weight }));
      if (shifted) lead.weights = [...(lead.weights ?? []), ...shifted];
      continue;
    }
    while (above.length > 0 && above[above.length - 1].level >= level) above.pop();
    // A heading with no anchor is best reached through the one above it.
    const anchor = section.anchor || (above.at(-1)?.anchor ?? '');
    sections.push({ anchor, heading, trail: above.map((outer) => outer.heading), text, ...(weights && { weights }) });
    above.push({ level, heading, anchor });
  }
  return sections;
}
