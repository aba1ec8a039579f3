import { type AppOptions, createApp } from './app.ts';
import { rehearse } from './rehearsal.ts';

// It waits for nothing outside the isolate, so it is over before the first request. Its failure costs only time.
rehearse().catch((error) => console.warn('The rehearsal failed:', error));

let app = createApp();

export default {
  fetch: (...call: Parameters<typeof app.fetch>): Response | Promise<Response> => app.fetch(...call),
  /** Drops all that the isolate holds. `edge25 dev` calls it after a rebuild; no route does. */
  reset(options?: AppOptions): void {
    app = createApp(options);
  },
};
