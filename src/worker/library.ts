// What `edge25/worker` exports.
export { type App, createApp } from './app.ts';
export type { Bindings } from './bindings.ts';
