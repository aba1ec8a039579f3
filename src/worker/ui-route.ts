import { script, tag } from '#ui-script';
import type { WorkerContext } from './visit.ts';

const HEADERS = {
  'Content-Type': 'text/javascript; charset=utf-8',
  // The URL has no version in it, so a browser uses its copy at once and checks behind the page's back.
  'Cache-Control': 'public, max-age=3600, stale-while-revalidate=604800',
  ETag: tag,
  // A module script is fetched with CORS. It holds nothing of any index, so it is open to all.
  'Access-Control-Allow-Origin': '*',
  'Cross-Origin-Resource-Policy': 'cross-origin',
  'X-Content-Type-Options': 'nosniff',
};

export async function uiRoute(context: WorkerContext): Promise<Response> {
  const unchanged = context.req.header('If-None-Match')?.includes(tag);
  return new Response(unchanged ? null : script, { status: unchanged ? 304 : 200, headers: HEADERS });
}
