// The default router compiles its routes on the first request, which costs more than it could save on five paths.
import { Hono } from 'hono/tiny';
import type { Bindings } from './bindings.ts';
import { docSearchRoute } from './docsearch/route.ts';
import { HttpError, toHttpError } from './errors.ts';
import { indexNameIn, parametersOf, searchRoute } from './search-route.ts';
import { Searcher, type SearcherOptions } from './searcher.ts';
import { uiRoute } from './ui-route.ts';
import { VERSIONS } from './version.ts';
import { reply, Visit, type WorkerContext } from './visit.ts';

export type App = Hono<{ Bindings: Bindings }>;
export type AppOptions = SearcherOptions;

// A preflight reveals nothing and may not name its index, so the request that follows is the one to be checked.
const PREFLIGHT_HEADERS = {
  'Access-Control-Allow-Origin': '*',
  'Access-Control-Allow-Methods': 'GET, POST',
  'Access-Control-Allow-Headers': 'Authorization, Content-Type, If-None-Match, *',
  'Access-Control-Max-Age': '86400',
};

const preflight = (): Response => new Response(null, { status: 204, headers: PREFLIGHT_HEADERS });

function errorReply(context: WorkerContext, error: unknown, more?: object): Response {
  const { status, code, message, headers } = toHttpError(error);
  return Visit.of(context).reply(JSON.stringify({ error: { code, message }, ...more }), status, undefined, headers);
}

/** Tells whether the index can be opened, and nothing of what is in it. */
async function healthRoute(context: WorkerContext, searcher: Searcher): Promise<Response> {
  try {
    const { isPrevious } = await searcher.peek(context, indexNameIn(parametersOf(context)));
    return reply(context, JSON.stringify({ status: isPrevious ? 'outdated' : 'ok', ...VERSIONS }));
  } catch (error) {
    return errorReply(context, error, { status: 'error', ...VERSIONS });
  }
}

/** All state is in the instance, so each call is as good as a new isolate. */
export function createApp(options?: AppOptions): App {
  const searcher = new Searcher(options);
  const app: App = new Hono();

  // One handler for each path, because Hono runs a lone handler without composing a chain.
  const route = (method: 'GET' | 'POST', path: string, handle: typeof searchRoute): void => {
    app.all(path, (context) => {
      const asked = context.req.method;
      if (asked === method || (asked === 'HEAD' && method === 'GET')) return handle(context, searcher);
      if (asked === 'OPTIONS') return preflight();
      throw new HttpError(405, 'method_not_allowed', `Use ${method} here.`, { Allow: `${method}, OPTIONS` });
    });
  };

  route('GET', '/search', searchRoute);
  route('GET', '/ui.js', uiRoute);
  route('POST', '/1/indexes/*/queries', docSearchRoute);
  route('GET', '/health', healthRoute);
  route('GET', '/info', async (context) =>
    reply(context, JSON.stringify(await searcher.describe(context, indexNameIn(parametersOf(context))))),
  );

  app.notFound((context) => errorReply(context, new HttpError(404, 'not_found', 'No such route. Try /search?q=TEXT.')));
  app.onError((error, context) => errorReply(context, error));
  return app;
}
