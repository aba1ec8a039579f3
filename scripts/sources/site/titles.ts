import type { Section } from '../../indexer/document.ts';
import type { FlatSection, Page } from '../page.ts';

const SEPARATOR = / [-–—|·•»«:~/]{1,2} |: | ?[｜]/g;
/** How many of a page's first headings may be its title. */
const TITLE_CANDIDATES = 3;

const comparable = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '') || text;
const unnumbered = (text: string): string => text.replace(/^[\dA-Z](\.?\d+)*\.? (?=\S)/, '');

/** The endings and beginnings of a window title that could be the site's name, separator included. */
function affixesOf(title: string): string[] {
  const cuts = [...title.slice(0, 300).matchAll(SEPARATOR)];
  const endings = cuts.filter((cut) => cut[0] !== ': ').map((cut) => title.slice(cut.index));
  const bracketed = / \([^()]+\)$/.exec(title) ?? [];
  return [...endings, ...bracketed, ...cuts.slice(0, 1).map((cut) => title.slice(0, cut.index + cut[0].length))];
}

function count(values: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** Learns the site's name from what its pages' titles share, and so finds each page's own title. */
export class Titles {
  private readonly affixes: Map<string, number>;
  private readonly distinctTitles: number;
  private readonly windowTitles: Map<string, number>;
  private readonly firstHeadings: Map<string, number>;

  constructor(pages: Page[]) {
    const firstHeading = (page: Page): string => page.outerHeading || (page.sections[1]?.heading ?? '');
    const distinct = [...new Map(pages.map((page) => [`${page.windowTitle}\n${firstHeading(page)}`, page])).values()];
    this.windowTitles = count(distinct.map((page) => page.windowTitle));
    this.firstHeadings = count(distinct.map(firstHeading));
    this.affixes = count([...this.windowTitles.keys()].flatMap(affixesOf));
    this.distinctTitles = this.windowTitles.size;
  }

  /** The title, and the section whose heading it is, if any. */
  choose(page: Page): { title: string; titleSection?: FlatSection } {
    const candidates = page.sections.slice(1, 1 + TITLE_CANDIDATES).filter(({ level }) => level <= 6);
    const headed = (title: string): FlatSection | undefined =>
      candidates.find(({ heading }) => comparable(unnumbered(heading)) === comparable(unnumbered(title)));
    if (page.statedTitle) {
      return { title: page.statedTitle, titleSection: headed(page.statedTitle) };
    }
    const { own, siteName } = this.splitWindowTitle(page);
    const isBanner = (heading: string): boolean =>
      own !== '' &&
      !comparable(own).includes(comparable(heading)) &&
      (comparable(heading) === comparable(siteName) || this.isShared(this.firstHeadings.get(heading)));
    const tops = page.sections.filter(({ level, heading }) => level === 1 && !isBanner(heading));
    // With several top headings, as in a man page, the first need not name the page.
    const named =
      tops.length === 1 || own === '' || (tops[0] && comparable(own).includes(comparable(unnumbered(tops[0].heading))));
    if (tops.length > 0 && named) return { title: tops[0].heading, titleSection: tops[0] };
    if (page.outerHeading && !isBanner(page.outerHeading)) return { title: page.outerHeading };

    const starts = ({ heading }: FlatSection): boolean => affixesOf(own).some((affix) => own === heading + affix);
    const titleSection = own === '' ? candidates[0] : (headed(own) ?? candidates.find(starts));
    return { title: titleSection?.heading ?? (own || page.windowTitle), titleSection };
  }

  private isShared(pages = 0): boolean {
    return pages >= 2 && (pages * 2 > this.distinctTitles || pages >= 20);
  }

  private splitWindowTitle({ windowTitle, siteName }: Page): { own: string; siteName: string } {
    const repeats = this.windowTitles.get(windowTitle) ?? 0;
    if (repeats >= 2 && repeats * 2 > this.firstHeadings.size) return { own: '', siteName: windowTitle };
    const affix = affixesOf(windowTitle).find((candidate) => {
      const pages = this.affixes.get(candidate) ?? 0;
      if (siteName && comparable(candidate) === comparable(siteName)) return true;
      if (!windowTitle.endsWith(candidate) || candidate.endsWith(')'))
        return pages >= 2 && pages * 1.5 > this.distinctTitles;
      return this.isShared(pages) || pages >= 5 || (candidate.startsWith(' | ') && !candidate.includes('|', 2));
    });
    if (affix === undefined) return { own: windowTitle, siteName };
    const own = windowTitle.endsWith(affix) ? windowTitle.slice(0, -affix.length) : windowTitle.slice(affix.length);
    return { own, siteName: affix };
  }
}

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
