import { type Config, META_FIELD } from '../../config/config.ts';
import type { Scalar, SearchDocument } from '../../indexer/document.ts';
import { UserError } from '../../user-error.ts';
import { parseDate } from '../catalog/dates.ts';
import { primaryLanguage } from '../language.ts';
import type { Page } from '../page.ts';
import { pageUrl, statedUrl } from '../urls.ts';
import type { PageFile } from './choose-files.ts';
import { type Candidate, groupCopies, shareLinkTexts } from './copies.ts';
import { editionsOf } from './editions.ts';
import { gatherLinkTexts } from './link-texts.ts';
import { nestSections } from './nest-sections.ts';
import { findOmnibuses } from './omnibuses.ts';
import { Titles } from './titles.ts';

export interface ReadPage extends PageFile {
  page: Page;
}

const LISTING_PRIOR = 0.4;
const MAX_CATEGORY_LENGTH = 50;
/** Such a title of a folder's first page does not name the folder. */
const OPENING_TITLE = /^(introduction|overview|index|home|readme|preface|welcome|contents)$/i;
const NUMBER = /^-?\d+(\.\d+)?$/;

/** `Getting started` for `getting-started`. */
const inWords = (name: string): string =>
  name
    .replace(/[-_]+/g, ' ')
    .trim()
    .replace(/^./, (first) => first.toUpperCase());

function urlOf({ page, file, markdown }: ReadPage, config: Config): string {
  const baseUrl = config.baseUrl ?? markdown?.base;
  const url = page.statedUrl ? statedUrl(page.statedUrl, baseUrl) : pageUrl(page.route, { ...config, baseUrl });
  if (url !== undefined) return url;
  throw new UserError(`${file}: it states the URL "${page.statedUrl}", which is not a path or an http(s) address.`);
}

/** Makes numbers of the values of each key whose values are all numbers. */
function numberReader(
  pairs: [string, string][],
  isNumber: (value: string) => boolean,
): (pair: [string, string]) => [string, Scalar] {
  const textual = new Set(pairs.filter(([, value]) => !isNumber(value)).map(([key]) => key));
  return ([key, value]) => [key, textual.has(key) ? value : Number(value)];
}

function signalsOf(page: Page, config: Config): [string, Scalar][] {
  return config.signals.flatMap((signal): [string, Scalar][] => {
    if (signal.kind === 'path') return [];
    const written = [...page.sorts, ...page.meta, ...page.filters].find(([key]) => key === signal.field)?.[1] ?? '';
    let value: Scalar | undefined = written || undefined;
    if (signal.kind === 'recency') value = parseDate(written, config.catalog.dateOrder ?? 'day-first');
    if (signal.kind === 'popularity') value = NUMBER.test(written) ? Number(written) : undefined;
    return value === undefined ? [] : [[signal.field, value]];
  });
}

/** Folders are versions where some page has a copy in another. A bare number, which may be a month, needs its own. */
function versionTest(groups: Candidate[][]): (folder: string) => boolean {
  const copied = new Set(
    groups
      .map((group) => group.map(({ edition }) => edition.version))
      .filter((versions) => versions.some((version) => version !== versions[0]))
      .flat(),
  );
  return (folder) => folder !== '' && (/^\d+$/.test(folder) ? copied.has(folder) : copied.size > 0);
}

/** Adds what only the whole site can tell: titles, link texts, languages, versions and copies. */
export function pageDocuments(read: ReadPage[], config: Config): SearchDocument[] {
  const pages = read.map(({ page }) => page);
  const titles = new Titles(pages);
  const titled = pages.map((page) => titles.choose(page));
  const editions = editionsOf(pages);
  const linkTexts = gatherLinkTexts(read, config.baseUrl);
  const readSort = numberReader(
    pages.flatMap((page) => page.sorts),
    (value) => NUMBER.test(value),
  );
  const readFilter = numberReader(
    pages.flatMap((page) => page.filters),
    (value) => NUMBER.test(value) && String(Number(value)) === value,
  );

  const folderTitles = new Map(
    editions.map(({ locale, version, slug }, index) => [`${locale} ${version} ${slug}`, titled[index].title]),
  );

  const candidates = read.map((source, index): Candidate => {
    const { page, path } = source;
    const edition = editions[index];
    const { title, titleSection } = titled[index];
    const language = edition.language || config.language;
    const folders = edition.slug.split('/');
    const document: SearchDocument = {
      id: path,
      url: urlOf(source, config),
      title: title || inWords(folders.at(-1) || 'Home'),
      language,
      sections: nestSections(titles.ownSections(page, titled[index]), titleSection),
      linkTexts: linkTexts[index],
      keyTerms: page.keyTerms,
      slug: edition.slug,
      filters: page.filters.map((pair) => (pair[0] === 'version' ? pair : readFilter(pair))),
      sorts: [...new Map(page.sorts)].map(readSort),
      signals: signalsOf(page, config),
    };
    const folderTitle = folderTitles.get(`${edition.locale} ${edition.version} ${folders[0]}`) ?? '';
    const folderName =
      folderTitle && folderTitle.length <= MAX_CATEGORY_LENGTH && !OPENING_TITLE.test(folderTitle)
        ? folderTitle
        : inWords(folders[0]);
    const category = page.category || (folders.length > 1 || /\/(index\.html)?$/.test(page.route) ? folderName : '');
    if (category) document.category = category;
    if (!page.filters.some(([key]) => key === 'lang')) {
      document.filters?.push(['lang', language || 'en']);
      // The search box on the page asks for the language that it declares, even where its folder overrules that.
      if (page.language && page.language !== language) document.filters?.push(['lang', page.language]);
    }
    if (page.listing) document.prior = LISTING_PRIOR;
    if (page.meta.length > 0) {
      document.meta = Object.fromEntries(page.meta);
      document.fields = [
        [
          META_FIELD,
          page.meta
            .filter(([key]) => key !== 'image')
            .map(([, value]) => value)
            .join(' '),
        ],
      ];
    }
    return { document, edition, version: page.filters.find(([key]) => key === 'version')?.[1] ?? edition.version };
  });

  for (const document of findOmnibuses(candidates.map(({ document }) => document))) document.prior = LISTING_PRIOR;
  const groups = groupCopies(candidates, config.language);
  groups.forEach(shareLinkTexts);
  const isVersion = versionTest(groups);
  return groups.flatMap((group) =>
    group.map(({ document, edition }, index) => {
      const statesVersion = document.filters?.some(([key]) => key === 'version');
      if (isVersion(edition.version) && !statesVersion) document.filters?.push(['version', edition.version]);
      if (index === 0) return document;
      // An untranslated page is in the language of its original, whatever it says.
      const { language } = group[0].document;
      return {
        ...document,
        copyOfPrevious: true,
        ...(primaryLanguage(language) !== primaryLanguage(document.language) && { language }),
      };
    }),
  );
}
