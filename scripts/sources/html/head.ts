import { languageTag } from '../language.ts';
import { tidy } from '../plain-text.ts';
import type { Element } from './element.ts';
import { shortHeading } from './headings.ts';

/** What a page states about itself outside its text. */
export interface Head {
  title: string;
  siteName: string;
  language: string;
  /** The title of the page above it, from `<link rel="up">`. */
  parentTitle: string;
  baseHref: string;
  noindex: boolean;
  /** Seconds until it sends the reader to another page. */
  redirectsAfter?: number;
  /** From DocSearch's meta tags. */
  filters: [string, string][];
}

function readMeta(head: Head, name: string, content: string): void {
  const key = name.toLowerCase();
  if (key === 'robots') head.noindex ||= /(^|[\s,])(noindex|none)($|[\s,])/i.test(content);
  else if (key === 'og:site_name') head.siteName = content;
  else if (key === 'content-language') head.language ||= languageTag(content);
  else if (key === 'refresh' && /^[\d.]+\s*[;,]\s*\S/.test(content)) head.redirectsAfter = Number.parseFloat(content);
  else if (key.startsWith('docsearch:')) {
    const filter = name.slice('docsearch:'.length);
    const values = filter === 'version' ? content.split(',').map(tidy) : [content];
    for (const value of values) if (filter && value) head.filters.push([filter, value]);
  }
}

export function readHead(elements: Element[]): Head {
  const head: Head = {
    title: '',
    siteName: '',
    language: '',
    parentTitle: '',
    baseHref: '',
    noindex: false,
    filters: [],
  };
  for (const element of elements) {
    if (element.name === 'link' && element.attributes?.get('rel') !== 'up') continue;
    const get = (attribute: string): string => tidy(element.attributes?.get(attribute) ?? '');
    if (element.name === 'title') head.title ||= shortHeading(element.text());
    else if (element.name === 'html') head.language ||= languageTag(get('lang') || get('xml:lang'));
    else if (element.name === 'base') head.baseHref ||= get('href');
    else if (element.name === 'meta')
      readMeta(head, get('name') || get('property') || get('http-equiv'), get('content'));
    else if (!/^(top|\(dir\))$/i.test(get('title'))) head.parentTitle = get('title');
  }
  return head;
}
