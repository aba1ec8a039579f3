import { COMPATIBILITY_DATE } from '../../src/worker/version.ts';

/** workerd's configuration. Paths and addresses come as flags, and the token from the environment. */
export function workerdConfig(hasPages: boolean): string {
  const own = (entrypoint: string): string => `(name = "edge25", entrypoint = "${entrypoint}")`;
  return `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  services = [
    (name = "edge25", worker = (
      modules = [
        (name = "local-worker", esModule = embed "/local-worker.js"),
        (name = "edge25-worker", esModule = embed "/worker.js"),
      ],
      compatibilityDate = "${COMPATIBILITY_DATE}",
      bindings = [
        (name = "INDEX", kvNamespace = ${own('kv')}),
        (name = "EDGE25_TOKEN", fromEnvironment = "EDGE25_TOKEN"),
        (name = "FILES", service = "files"),
        ${hasPages ? '(name = "PAGES", service = "pages"),' : ''}
      ],
    )),
    (name = "files", disk = ()),
    (name = "internet", network = (allow = [])),
    ${hasPages ? '(name = "pages", external = (http = ())),' : ''}
  ],
  sockets = [
    (name = "http", service = "edge25"),
    (name = "control", address = "127.0.0.1:0", service = ${own('control')}),
  ],
);
`;
}
