import { languageTag } from '../language.ts';
import type { PageOutcome } from '../page.ts';
import { readText } from '../text-file.ts';
import { decodeUrlPart } from '../urls.ts';
import { FrontMatter, splitFrontMatter } from './front-matter.ts';
import { renderMarkdown } from './render.ts';
import { routeOf } from './routes.ts';
import { type MarkdownSite, placeOf } from './site.ts';

/** The content of the robots tag, as VitePress and Starlight let a page add one. */
function robotsTag(matter: FrontMatter): string {
  const tags = matter
    .list('head')
    .map((tag) => (Array.isArray(tag) ? new FrontMatter(tag[1]) : new FrontMatter(tag).within('attrs')));
  return tags.find((attributes) => attributes.text('name') === 'robots')?.text('content') ?? '';
}

function reasonToLeaveOut(matter: FrontMatter, path: string): string | undefined {
  if (matter.isOn('draft') || matter.isOff('published') || /(^|\/)_drafts\//.test(path)) return 'draft';
  if (matter.text('redirect_to') || matter.text('layout') === 'redirect') return 'redirect';
  const hidden =
    ['noindex', 'unlisted', 'headless', 'search_exclude', 'exclude_search'].some((key) => matter.isOn(key)) ||
    ['search', 'pagefind'].some((key) => matter.isOff(key)) ||
    matter.within('search').isOn('exclude') ||
    ['build', '_build'].some((key) => /^(never|link|false)$/.test(matter.within(key).text('render'))) ||
    /\bnoindex\b/i.test(matter.text('robots') + robotsTag(matter));
  return hidden ? 'noindex' : undefined;
}

/** VitePress and Starlight keep the text of a home page in its front matter. */
function homeText(matter: FrontMatter): string {
  const parts = [matter.within('hero'), ...matter.list('features').map((feature) => new FrontMatter(feature))];
  const texts = parts.flatMap((part) => ['text', 'tagline', 'title', 'details'].map((key) => part.text(key)));
  return texts.map((text) => text && `<p>${text}</p>`).join('');
}

/** Reads a page as its generator would build it, and hands the HTML to `extract`. */
export async function readMarkdown(
  file: string,
  path: string,
  site: MarkdownSite,
  extract: (html: string) => Promise<PageOutcome>,
): Promise<PageOutcome> {
  const notPage = { leftOut: 'not a page for its generator' };
  // What lies outside the pages' folder, such as a template, need not be well formed.
  const place = placeOf(path, site);
  if (!place) return notPage;
  const { matter, body } = await splitFrontMatter(readText(file).replace(/\r\n?/g, '\n'), file);
  const leftOut = reasonToLeaveOut(matter, path);
  if (leftOut) return { leftOut };
  const route = routeOf(path, place, matter, site);
  if (route === undefined) return notPage;

  const { html, incomplete } = renderMarkdown(body, file, site.generator);
  const title = matter.text('title') || matter.within('hero').text('name');
  // A page that has only a title is still a page.
  const page = await extract(`${title && '<title>-</title>'}<main>${homeText(matter)}${html}</main>`);
  if ('leftOut' in page) return page;
  return {
    ...page,
    route: route.includes('%') && !path.includes('%') ? decodeUrlPart(route) : route,
    statedTitle: page.statedTitle || title,
    windowTitle: '',
    language: languageTag(matter.text('lang') || matter.text('language')) || page.language,
    incomplete,
  };
}
