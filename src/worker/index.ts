import { type AppOptions, createApp } from './app.ts';

let app = createApp();

export default {
  fetch: (...call: Parameters<typeof app.fetch>): Response | Promise<Response> => app.fetch(...call),
  /** Drops all that the isolate holds. `edge25 dev` calls it after a rebuild; no route does. */
  reset(options?: AppOptions): void {
    app = createApp(options);
  },
};
