import { readFile } from 'node:fs/promises';
import { html } from 'hono/html';
import { lookup } from 'mrmime';
import type { Config } from '../config/config.ts';
import { readMarkdown } from '../sources/markdown/read-markdown.ts';
import { isCatalog, readSources } from '../sources/read-sources.ts';
import { chooseFiles, type PageFile } from '../sources/site/choose-files.ts';
import { decodeUrlPart, encodePath, routeKey } from '../sources/urls.ts';
import { ASSET_PATH } from './routes.ts';
import { fileIn } from './site-files.ts';

export interface Served {
  type: string;
  body: string | Uint8Array;
  /** Rendered from Markdown, whose scripts were written for its generator. */
  isPreview?: boolean;
}

const pathOf = (url: string): string => decodeUrlPart(new URL(url, 'http://site').pathname);

type Source = Required<PageFile> & { title: string };

async function preview({ file, path, markdown, title }: Source, base: string): Promise<Served> {
  let rendered = '';
  await readMarkdown(file, path, markdown, async (text) => {
    rendered = text;
    return { leftOut: 'only its HTML is wanted' };
  });
  // Links and images in Markdown are written from the file's place, which is not always the page's.
  const body = await html`<!doctype html><title>${title}</title><meta name="viewport" content="width=device-width">
    <base href="${encodePath(base + path)}"><link rel="stylesheet" href="${ASSET_PATH}preview.css">
    ${!rendered.includes('<h1') && html`<h1>${title}</h1>`}`;
  return { type: 'text/html; charset=utf-8', body: body + rendered, isPreview: true };
}

/** The user's own pages, at the URLs that hits give, as of one build. */
export class SitePages {
  private base = '/';
  private readonly builtSites: string[] = [];
  private readonly sourceTrees: string[] = [];
  private readonly markdown = new Map<string, Source>();

  static async open(inputs: string[], config: Config): Promise<SitePages> {
    const pages = new SitePages();
    const sources = new Map<string, Required<PageFile>>();
    for (const input of inputs.filter((one) => !isCatalog(one))) {
      const files = (await chooseFiles(input, config, [], [])).filter(
        (file): file is Required<PageFile> => !!file.markdown,
      );
      (files.length > 0 ? pages.sourceTrees : pages.builtSites).push(input);
      for (const file of files) sources.set(file.path, file);
    }
    const [first] = sources.values();
    pages.base = pathOf(config.baseUrl ?? first?.markdown.base ?? '/');
    if (!first) return pages;
    // Front matter can move a page, or make it a draft, so only a reading of the tree tells each URL.
    for await (const { id, url, title } of readSources(pages.sourceTrees, config).documents) {
      const source = sources.get(id);
      if (!source) continue;
      for (const key of [routeKey(pathOf(url)), pages.base + id]) pages.markdown.set(key, { ...source, title });
    }
    return pages;
  }

  /** Finds a page as static hosts do: with or without `.html`, `index.html` and a final slash. */
  async find(pathname: string): Promise<Served | undefined> {
    const whole = decodeUrlPart(pathname);
    const source = this.markdown.get(whole) ?? this.markdown.get(routeKey(whole));
    if (source) return preview(source, this.base);
    if (!`${whole}/`.startsWith(this.base)) return undefined;
    const path = whole.slice(this.base.length);
    const bare = path.replace(/\/$/, '');
    for (const candidate of [path, ...(path === bare ? [`${bare}.html`] : []), `${bare}/index.html`, `${bare}.html`]) {
      const type = lookup(candidate) ?? 'application/octet-stream';
      // A source tree may be a whole project, of which only pictures belong to the pages.
      const inputs = type.startsWith('image/') ? [...this.builtSites, ...this.sourceTrees] : this.builtSites;
      const file = inputs.map((input) => fileIn(input, candidate)).find(Boolean);
      if (file) return { type, body: await readFile(file) };
    }
    return undefined;
  }
}
