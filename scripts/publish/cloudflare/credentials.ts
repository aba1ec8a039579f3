import { UserError } from '../../user-error.ts';
import type { AuthHeaders } from './api.ts';
import { runWrangler } from './wrangler.ts';

interface Credentials {
  token?: string;
  key?: string;
  email?: string;
}

/** wrangler still takes the older `CF_` name of each variable. A CI secret that is not set arrives as empty text. */
export const cloudflareVariable = (name: string): string | undefined =>
  (process.env[`CLOUDFLARE_${name}`] || process.env[`CF_${name}`])?.trim() || undefined;

function toHeaders({ token, key, email }: Credentials): AuthHeaders | undefined {
  // Checked here because fetch would quote the whole secret in its own error.
  if (/[^!-~]/.test(`${token ?? ''}${key ?? ''}`)) {
    throw new UserError('The Cloudflare API token or key has a space, a line break or a character that is not ASCII.');
  }
  if (key && email) return { 'x-auth-key': key, 'x-auth-email': email };
  return token ? { authorization: `Bearer ${token}` } : undefined;
}

/** wrangler knows where a login is kept, and renews it. */
async function askWrangler(): Promise<Credentials> {
  const { stdout } = await runWrangler({ args: ['auth', 'token', '--json'], config: {}, quiet: true }).catch(
    (error) => {
      if (/not logged in/i.test(error.message)) return { stdout: '' };
      throw error;
    },
  );
  // Notices may come before the JSON.
  return JSON.parse(/^\{.*^\}/ms.exec(stdout)?.[0] ?? '{}');
}

/** The credentials that wrangler would use, in its order of preference. */
export async function authHeaders(): Promise<AuthHeaders> {
  const [token, key, email] = ['API_TOKEN', 'API_KEY', 'EMAIL'].map(cloudflareVariable);
  const headers = toHeaders({ token, key, email }) ?? toHeaders(await askWrangler());
  if (headers) return headers;
  throw new UserError(
    'Not logged in to Cloudflare. Run "npx wrangler login", or set CLOUDFLARE_API_TOKEN and CLOUDFLARE_ACCOUNT_ID.',
  );
}
