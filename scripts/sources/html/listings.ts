import type { Outline } from './outline.ts';

type Signs = [path: RegExp, markup: RegExp][];

const SOURCE_LISTINGS: Signs = [
  [/(^|\/)src\/.*\.rs\.html$/, /content="rustdoc"/],
  [/(^|\/)_modules\//, /class="highlight"/],
  [/_source\.html$/, /content="Doxygen/],
  [/(^|\/)src-html\//, /class="source-?(container|Container)"/],
];

/** Indexes that repeat each entry's summary or signature, and so are not mostly links. */
const GENERATED_INDEXES: Signs = [
  [/(^|\/)(genindex(-\w+)?|py-modindex)(\/index)?\.html$/, /indextable/],
  [
    /(^|\/)(class-use\/|index-files\/|(index-all|all(classes|packages)[\w-]*|\w+-(tree|use)|deprecated-list|constant-values|serialized-form)\.html$)/,
    /javadoc/,
  ],
  [
    /(^|\/)(functions|globals|namespacemembers|annotated|classes|hierarchy|files|dir)(_[\w~]+)?\.html$|-members\.html$/,
    /content="Doxygen/,
  ],
];

const shows = (signs: Signs, path: string, html: string): boolean =>
  signs.some(([paths, markup]) => paths.test(path) && markup.test(html));

/** Whether this is a generator's highlighted copy of a source file, whose comments the reference pages repeat. */
export const isSourceListing = (path: string, html: string): boolean => shows(SOURCE_LISTINGS, path, html);

export const isGeneratedIndex = (path: string, html: string): boolean => shows(GENERATED_INDEXES, path, html);

const LISTING_LINKS = 10;
const LISTING_SHARE = 0.7;
const TEASERS = 3;
/** A listing this long names every page of the site, and so tells none from another. */
const SITE_MAP_LINKS = 500;

/** Whether the page only points to others, with links in a list or with teasers under linked headings. */
export function listingKind(
  outline: Outline,
  headings: number,
  distinctLinks: number,
): 'list' | 'site map' | undefined {
  const { textLength, linkLength, listedLinks, linkedHeadings } = outline;
  const mostlyLinks = linkLength > textLength * LISTING_SHARE;
  if (distinctLinks > SITE_MAP_LINKS && (mostlyLinks || textLength < distinctLinks * 5)) return 'site map';
  const isList = mostlyLinks && (listedLinks >= LISTING_LINKS || distinctLinks >= LISTING_LINKS * 10);
  return isList || (linkedHeadings >= TEASERS && linkedHeadings > headings * LISTING_SHARE) ? 'list' : undefined;
}
