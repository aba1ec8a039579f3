import { UserError } from '../user-error.ts';

/** Gives `/docs/` for `docs`, and `https://example.com/docs/` for `https://example.com/docs`. */
export function normalizeBaseUrl(written: string, setting: string): string {
  const base = written.trim();
  const refuse = (cause: string): never => {
    throw new UserError(
      `${setting} is "${written}", which ${cause}. Give a path such as /docs/, or a whole https:// URL.`,
    );
  };
  const whole = /^https?:\/\//i.test(base);
  if (!whole && /^([a-z][\w+.-]*:|[/\\]{2}|[\w-]+(\.[\w-]+)*\.[a-z]{2,}(\/|$))/i.test(base)) {
    refuse('does not start with http:// or https://');
  }
  if (/[?#]/.test(base)) refuse('has a query or a fragment');
  if (!URL.canParse(base, 'https://site.invalid')) refuse('is not a URL');
  const url = new URL(base, 'https://site.invalid');
  return (whole ? url.origin : '') + `${url.pathname}/`.replace(/\/+/g, '/');
}
