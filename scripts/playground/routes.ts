// What the playground's page and its server agree on.

export const ASSET_PATH = '/_edge25/';
export const SITE_PATH = `${ASSET_PATH}site.json`;
/** The playground has `/`, so the site's own home page is at `/` with this query. */
export const HOME_QUERY = '?home';

export interface SiteInfo {
  /** Of the live site, when the base URL names it. */
  origin?: string;
}

/** Opens the pages of a private index, because a link cannot send a header. */
export const tokenCookie = (token: string): string => `edge25-token=${encodeURIComponent(token)}`;
