// Runs in workerd, around the deployed Worker, and only under `edge25 dev`.

// @ts-expect-error: workerd supplies dist/worker.js under this name.
import deployed from 'edge25-worker';
import type Worker from '../../src/worker/index.ts';

interface Service {
  fetch(request: Request | string, init?: RequestInit): Promise<Response>;
}

interface LocalBindings {
  /** The built index's folder. */
  FILES: Service;
  /** The Node server that has the playground and the user's pages. */
  PAGES?: Service;
}

const worker: typeof Worker = deployed;
const WORKER_URL = /^\w+:\/\/[^/]+\/((search|health|info|ui\.js)(\?|$)|1\/indexes\/)/;

// With one isolate, the Cache API could hold nothing that memory does not.
const reset = (): void => worker.reset({ caches: false });
reset();

export default {
  fetch(request: Request, env: LocalBindings, context: never): Response | Promise<Response> {
    if (!env.PAGES || WORKER_URL.test(request.url)) return worker.fetch(request, env, context);
    return env.PAGES.fetch(request, { redirect: 'manual' });
  },
};

/** Listens on a port of its own. */
export const control = {
  fetch(): Response {
    reset();
    return new Response(null, { status: 204 });
  },
};

/** The storage behind workerd's KV binding, which turns each `get` into one of these two requests. */
export const kv = {
  async fetch(request: Request, { FILES }: LocalBindings): Promise<Response> {
    const file = (key: string): Promise<Response> =>
      FILES.fetch(`http://files/${key.split('/').map(encodeURIComponent).join('/')}`);
    if (request.method === 'GET') return file(decodeURIComponent(new URL(request.url).pathname.slice(1)));
    const { keys } = (await request.json()) as { keys: string[] };
    const entries = keys.map(async (key) => {
      const response = await file(key);
      return [key, response.ok ? await response.text() : null];
    });
    return Response.json(Object.fromEntries(await Promise.all(entries)));
  },
};
