import { Agent, type IncomingHttpHeaders, request } from 'node:http';
import { inTurn } from './measure.ts';
import { median, millisecondsOf } from './statistics.ts';

/** A path to get, or a path and a body to post as JSON. */
export type Call = string | { path: string; body: unknown };

export interface Reply {
  headers: IncomingHttpHeaders;
  body: string;
}

export const searchPath = (q: string, more = ''): string =>
  `/search?${new URLSearchParams({ q })}${more && `&${more}`}`;

export const uncachedPath = (q: string, more = ''): string => `${searchPath(q, more)}&cache=false`;

/** Calls a Worker on loopback over kept-alive connections. It uses node:http, which adds less jitter than fetch. */
export class Client {
  private readonly agent = new Agent({ keepAlive: true });
  private readonly port: string;

  constructor(port: string) {
    this.port = port;
  }

  /** Rejects unless the status is 200, so that an error is never timed as an answer. */
  send(call: Call): Promise<Reply> {
    const { path, body } = typeof call === 'string' ? { path: call, body: undefined } : call;
    const options = { host: '127.0.0.1', port: this.port, agent: this.agent, path, method: body ? 'POST' : 'GET' };
    return new Promise((resolve, reject) => {
      const sent = request(options, (response) => {
        const chunks: Buffer[] = [];
        response.on('error', reject).on('data', (chunk) => chunks.push(chunk));
        response.on('end', () => {
          const reply = { headers: response.headers, body: Buffer.concat(chunks).toString() };
          if (response.statusCode === 200) resolve(reply);
          else reject(new Error(`${path} gave ${response.statusCode}: ${reply.body}`));
        });
      });
      // workerd closes a connection that has been quiet for five seconds, perhaps just as it is reused.
      sent.on('error', (error) => (sent.reusedSocket ? resolve(this.send(call)) : reject(error)));
      sent.end(JSON.stringify(body));
    });
  }

  /**
   * The milliseconds that each call spends in the Worker. workerd's clock ticks only once a millisecond, so calls are
   * timed from outside, less the median of as many calls to a route that does nothing.
   */
  async time(calls: Call[]): Promise<number[]> {
    const timed = (call: Call): Promise<number> => millisecondsOf(() => this.send(call));
    const pairs = await inTurn(calls, async (call) => [await timed('/empty'), await timed(call)]);
    const overhead = median(pairs.map(([empty]) => empty));
    return pairs.map(([, whole]) => whole - overhead);
  }
}
