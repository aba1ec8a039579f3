import { hash } from 'node:crypto';
import type { SearchDocument } from '../../indexer/document.ts';
import { primaryLanguage } from '../language.ts';
import { count } from './count.ts';
import { compareVersions, type Edition, folderRank } from './editions.ts';

export interface Candidate {
  document: SearchDocument;
  edition: Edition;
  /** From `docsearch:version`, or else from the folder. */
  version: string;
}

const PROBES = 40;
const PROBE_LENGTH = 24;
/** An untranslated page still has its labels and cross-references translated. */
const FALLBACK_LIKENESS = 0.8;
const VERSION_LIKENESS = 0.5;
/** Each page is compared with at most this many others. */
const MAX_RIVALS = 8;

const textOf = ({ sections }: SearchDocument): string =>
  sections
    .map(({ heading, text }) => `${heading} ${text}`)
    .join(' ')
    .trim();

/** Whether at least `share` of evenly spaced samples of `text` are in `original`. */
function resembles(text: string, original: string, share: number): boolean {
  if (text.length <= PROBE_LENGTH) return text === original;
  let misses = 0;
  for (let probe = 0; probe < PROBES; probe++) {
    const at = Math.floor((probe * (text.length - PROBE_LENGTH)) / (PROBES - 1));
    if (!original.includes(text.slice(at, at + PROBE_LENGTH)) && ++misses > PROBES * (1 - share)) return false;
  }
  return true;
}

function isEditionOf(copy: Candidate, original: Candidate): boolean {
  const alike = (share: number): boolean => resembles(textOf(copy.document), textOf(original.document), share);
  const [mine, theirs] = [copy.edition, original.edition];
  if (mine.language !== theirs.language || mine.locale !== theirs.locale) return alike(FALLBACK_LIKENESS);
  if (copy.version === original.version) return false;
  // A folder that holds one page, as in releases/2.1/, is that page's name and no version of the site.
  const isLeaf = ({ document, edition }: Candidate): boolean =>
    /^\d+$/.test(edition.version) || document.id.endsWith(`${edition.version}/index.html`);
  const sameTitle = copy.document.title === original.document.title;
  if (isLeaf(copy) || isLeaf(original)) return sameTitle && alike(VERSION_LIKENESS);
  const sameButForNumbers =
    copy.document.title.replace(/[\d.]+/g, '') === original.document.title.replace(/[\d.]+/g, '');
  return sameTitle || (sameButForNumbers && alike(VERSION_LIKENESS));
}

function preference(language: string): (a: Candidate, b: Candidate) => number {
  const foreign = ({ edition }: Candidate): number =>
    edition.locale === '' ? 0 : primaryLanguage(edition.locale) === primaryLanguage(language || 'en') ? 1 : 2;
  const depth = ({ document }: Candidate): number => document.id.split('/').length;
  const links = ({ document }: Candidate): number => document.linkTexts?.length ?? 0;
  // The folder comes before the stated version, as Docusaurus calls its unreleased pages "current".
  return (a, b) =>
    foreign(a) - foreign(b) ||
    folderRank(a.edition) - folderRank(b.edition) ||
    compareVersions(a.version, b.version) ||
    depth(a) - depth(b) ||
    links(b) - links(a);
}

/** Gives equal keys to pages with the same title and text. Only those of one title and length need to be hashed. */
function contentKeys(candidates: Candidate[]): (candidate: Candidate) => string {
  const outline = ({ title, sections }: SearchDocument): string =>
    `${sections.reduce((length, { text }) => length + text.length, 0)} ${title}`;
  const outlines = count(candidates.map(({ document }) => outline(document)));
  return ({ document, edition }) => {
    const key = outline(document);
    if (outlines.get(key) === 1) return key;
    // A title alone, above a table of contents or a picture, does not make two pages one.
    return hash('sha1', `${key}\n${textOf(document) || edition.slug}\n${document.fields?.[0]?.[1]}`);
  };
}

/** Gives the preferred page the link texts that its copies have more of, so that no copy outranks it by them. */
export function shareLinkTexts([preferred, ...copies]: Candidate[]): void {
  if (copies.length === 0) return;
  const texts = preferred.document.linkTexts ?? [];
  const own = count(texts);
  for (const { document, edition } of copies) {
    if (edition.language !== preferred.edition.language) continue;
    for (const [text, times] of count(document.linkTexts ?? [])) {
      for (let has = own.get(text) ?? 0; has < times; own.set(text, ++has)) texts.push(text);
    }
  }
}

/** Groups the copies of each page, the preferred one first. Groups keep the order of their preferred pages. */
export function groupCopies(candidates: Candidate[], language: string): Candidate[][] {
  const contentKey = contentKeys(candidates);
  const groupOf = new Map<Candidate, Candidate[]>();
  const byContent = new Map<string, Candidate[]>();
  const bySlug = new Map<string, Candidate[][]>();
  for (const candidate of candidates.toSorted(preference(language))) {
    const { edition } = candidate;
    const content = contentKey(candidate);
    const rivals = bySlug.get(edition.slug) ?? [];
    const near = rivals.filter(([first], index) => index === 0 || first.edition.language === edition.language);
    let group = byContent.get(content) ?? near.slice(0, MAX_RIVALS).find(([first]) => isEditionOf(candidate, first));
    if (!group) {
      group = [];
      groupOf.set(candidate, group);
    }
    if (rivals.length < MAX_RIVALS * 8 && !rivals.includes(group)) bySlug.set(edition.slug, [...rivals, group]);
    byContent.set(content, group);
    group.push(candidate);
  }
  return candidates.flatMap((candidate) => (groupOf.has(candidate) ? [groupOf.get(candidate) as Candidate[]] : []));
}
