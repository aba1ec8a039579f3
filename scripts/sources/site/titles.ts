import type { FlatSection, Page } from '../page.ts';
import { count } from './count.ts';

const SEPARATOR = / [-–—|·•»«:~/]{1,2} |: | ?[｜]/g;
/** How many of a page's first headings may be its title. */
const TITLE_CANDIDATES = 3;
/** More text than this above a heading makes it part of the page, and no title. */
const MAX_PREAMBLE = 300;
/** Sphinx's window title for a page with no heading. */
const UNTITLED = '<no title>';
const NUMBERING = /^(?:(?:Appendix|Chapter) )?[\dA-Z](?:\.?\d+)*\.? (?=\S)/;

const comparable = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '') || text;
const unnumbered = (text: string): string => text.replace(NUMBERING, '');
const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
const isSame = (a: string, b: string): boolean => a === b || comparable(unnumbered(a)) === comparable(unnumbered(b));

/** The endings and beginnings of a window title that could be the site's name, separator included. */
function affixesOf(title: string): string[] {
  const cuts = [...title.slice(0, 300).matchAll(SEPARATOR)];
  const bracketed = / \((?:[^()]|\([^()]*\))+\)$/.exec(title.slice(-200)) ?? [];
  const beginning = cuts.slice(0, 1).map((cut) => title.slice(0, cut.index + cut[0].length));
  return [...cuts.map((cut) => title.slice(cut.index)), ...bracketed, ...beginning];
}

const firstHeading = (page: Page): string => page.outerHeading || (page.sections[1]?.heading ?? '');

const textBefore = ({ sections }: Page, section: FlatSection): number =>
  sections.slice(0, sections.indexOf(section)).reduce((length, { text }) => length + text.length, 0);

export interface Titled {
  title: string;
  /** The section whose heading is the title, if any. */
  titleSection?: FlatSection;
}

/** Learns the site's name from what its pages' titles share, and so finds each page's own title. */
export class Titles {
  private readonly affixes: Map<string, number>;
  private readonly distinctTitles: number;
  private readonly windowTitles: Map<string, number>;
  private readonly firstHeadings: Map<string, number>;
  private readonly preambles: Map<string, number>;

  constructor(pages: Page[]) {
    const distinct = [...new Map(pages.map((page) => [`${page.windowTitle}\n${firstHeading(page)}`, page])).values()];
    this.windowTitles = count(distinct.map((page) => page.windowTitle));
    this.firstHeadings = count(distinct.map(firstHeading));
    this.preambles = count(distinct.map((page) => page.sections[0].text));
    this.affixes = count([...this.windowTitles.keys()].flatMap(affixesOf));
    this.distinctTitles = this.windowTitles.size;
  }

  choose(page: Page): Titled {
    const candidates = page.sections.slice(1, 1 + TITLE_CANDIDATES).filter(({ level }) => level <= 6);
    const headed = (title: string): FlatSection | undefined => candidates.find(({ heading }) => isSame(heading, title));
    if (page.statedTitle) return { title: page.statedTitle, titleSection: headed(page.statedTitle) };
    const [first] = candidates;
    const { own, siteName } = this.splitWindowTitle(page);
    const isInTitle = (heading: string): boolean =>
      own.includes(heading) || comparable(own).includes(comparable(unnumbered(heading)));
    const isBanner = (heading: string): boolean =>
      own !== '' &&
      !isInTitle(heading) &&
      (comparable(heading) === comparable(siteName) || this.isShared(this.firstHeadings.get(heading)));

    const [top, ...otherTops] = page.sections.filter(({ level, heading }) => level === 1 && !isBanner(heading));
    // With several top headings, as in a man page, the first need not name the page.
    if (
      top &&
      (own === '' || isInTitle(top.heading) || (otherTops.length === 0 && textBefore(page, top) < MAX_PREAMBLE))
    ) {
      return { title: top.heading, titleSection: top };
    }
    if (page.outerHeading && !isBanner(page.outerHeading)) return { title: page.outerHeading };

    const starts = ({ heading }: FlatSection): boolean => affixesOf(own).some((affix) => own === heading + affix);
    // Texinfo puts a short name in the window, and the full one in the only heading of its rank.
    const isFullName = (): boolean =>
      first !== undefined &&
      page.sections[0].text === '' &&
      !isBanner(first.heading) &&
      page.sections.slice(2).every(({ level }) => level > first.level) &&
      (/^[\dA-Z]+(\.\d+)+ /.test(first.heading) || wordsOf(own).some((word) => wordsOf(first.heading).includes(word)));
    // With text above it and no window title, the file's name says more than the first subheading.
    const opening = page.windowTitle === '' && page.sections[0].text !== '' ? undefined : first;
    const titleSection =
      own === '' ? opening : (headed(own) ?? candidates.find(starts) ?? (isFullName() ? first : undefined));
    if (own === UNTITLED) return { title: '' };
    return { title: titleSection?.heading ?? (own || page.windowTitle), titleSection };
  }

  /** The page's sections, without the banner and notices that the site repeats above each title. */
  ownSections({ sections }: Page, { titleSection }: Titled): FlatSection[] {
    const titleAt = titleSection ? sections.indexOf(titleSection) : 0;
    return sections.filter(({ heading, text }, index) => {
      if (index >= titleAt) return true;
      return index === 0
        ? !this.isShared(this.preambles.get(text))
        : text !== '' || !this.isShared(this.firstHeadings.get(heading));
    });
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
      // These forms are common in a page's own title too.
      if (!windowTitle.endsWith(candidate) || candidate.endsWith(')') || candidate.startsWith(': '))
        return pages >= 2 && (pages * 1.5 > this.distinctTitles || (pages >= 50 && windowTitle.endsWith(candidate)));
      return this.isShared(pages) || pages >= 5 || (candidate.startsWith(' | ') && !candidate.includes('|', 2));
    });
    if (affix === undefined) return { own: windowTitle, siteName };
    const own = windowTitle.endsWith(affix) ? windowTitle.slice(0, -affix.length) : windowTitle.slice(affix.length);
    return { own, siteName: affix };
  }
}
