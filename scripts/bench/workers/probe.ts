import type { Bindings, KvReader } from '../../../src/worker/bindings.ts';
import { memoryKv } from './memory-kv.ts';

export interface Handler<Env> {
  fetch(request: Request, env: Env, context: never): Response | Promise<Response>;
}

/**
 * Gives every contender the same two routes. `/empty` does nothing, and so times the way in and out. `/hold` reads the
 * posted keys into memory, from where later reads come with no wait.
 */
export function withProbes<Env extends Bindings>(worker: Handler<Env>): Handler<Env> {
  let held: KvReader | undefined;
  const hold = async (request: Request, kv: KvReader): Promise<Response> => {
    const values = new Map<string, Uint8Array>();
    for (const key of (await request.json()) as string[]) {
      const value = await kv.get(key, { type: 'arrayBuffer', cacheTtl: 60 });
      if (value) values.set(key, new Uint8Array(value));
    }
    held = memoryKv(values);
    return new Response('');
  };
  return {
    fetch(request, env, context) {
      if (request.url.endsWith('/empty')) return new Response('');
      if (request.url.endsWith('/hold')) return hold(request, env.INDEX);
      return worker.fetch(request, held ? { ...env, INDEX: held } : env, context);
    },
  };
}

export const queryIn = (request: Request): string => new URL(request.url).searchParams.get('q') ?? '';
