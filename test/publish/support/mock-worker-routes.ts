import { Hono } from 'hono';
import { ok, refusal } from './mock-kv-routes.ts';

// biome-ignore lint/suspicious/noExplicitAny: each type of binding has its own fields.
export type Binding = { name: string; type: string } & Record<string, any>;

export interface MockWorker {
  script: string;
  bindings: Binding[];
  compatibilityDate?: string;
  /** The names of the upload's parts. */
  parts?: string[];
}

/** The part of `/accounts/ID/workers` that `wrangler deploy` calls. */
export function workerRoutes(workers: Map<string, MockWorker>) {
  const app = new Hono();
  const versions = new Map<string, MockWorker>();
  const notFound = () => refusal(404, 10007, 'This Worker does not exist on your account.');
  const ifExists = (name: string, result: unknown) => (workers.has(name) ? ok(result) : notFound());
  // The API never gives a secret back.
  const shown = (name: string) =>
    workers.get(name)?.bindings.map((each) => (each.type === 'secret_text' ? { ...each, text: undefined } : each));

  async function uploaded(name: string, request: Request): Promise<MockWorker> {
    const form = await request.formData();
    const read = (part: string) => new Response(form.get(part)).text();
    const { main_module, bindings, keep_bindings = [], compatibility_date } = JSON.parse(await read('metadata'));
    const kept = (workers.get(name)?.bindings ?? [])
      .filter(({ type }) => type === 'secret_text' || keep_bindings.includes(type))
      .filter((old) => !bindings.some((binding: Binding) => binding.name === old.name));
    return {
      script: await read(main_module),
      bindings: [...kept, ...bindings],
      compatibilityDate: compatibility_date,
      parts: [...form.keys()],
    };
  }

  app.get('/subdomain', () => ok({ subdomain: 'example' }));
  app.get('/services/:name', ({ req }) => {
    const script = { tag: 'tag', tags: [], last_deployed_from: 'wrangler' };
    return ifExists(req.param('name'), { default_environment: { environment: 'production', script } });
  });
  app.get('/scripts/:name/settings', ({ req }) => ifExists(req.param('name'), { bindings: shown(req.param('name')) }));
  app.get('/scripts/:name/secrets', ({ req }) =>
    ifExists(
      req.param('name'),
      shown(req.param('name'))?.filter(({ type }) => type === 'secret_text'),
    ),
  );
  app.get('/scripts/:name/deployments', ({ req }) => ifExists(req.param('name'), { deployments: [] }));
  app.put('/scripts/:name', async ({ req }) => {
    workers.set(req.param('name'), await uploaded(req.param('name'), req.raw));
    return ok({ id: req.param('name'), tag: 'tag', deployment_id: '0'.repeat(32), startup_time_ms: 1 });
  });
  app.post('/scripts/:name/versions', async ({ req }) => {
    const id = crypto.randomUUID();
    versions.set(id, await uploaded(req.param('name'), req.raw));
    return ok({ id, startup_time_ms: 1, resources: { script: { etag: id } }, metadata: {} });
  });
  app.post('/scripts/:name/deployments', async ({ req }) => {
    workers.set(req.param('name'), versions.get((await req.json()).versions[0].version_id) as MockWorker);
    return ok({ id: crypto.randomUUID() });
  });
  app.patch('/scripts/:name/script-settings', () => ok({}));
  app.on(['GET', 'POST'], '/scripts/:name/subdomain', () => ok({ enabled: true, previews_enabled: false }));
  // Newer versions of wrangler ask this instead.
  app.get('/workers/:name', ({ req }) => ifExists(req.param('name'), { subdomain: { enabled: true } }));
  return app;
}
