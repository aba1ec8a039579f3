import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { UserError } from '../user-error.ts';

/** Real manuals: the Debian package that holds each, and its folder under /usr/share/doc. */
export const SITES = new Map([
  ['postgres', ['postgresql-doc-15', 'postgresql-doc-15']],
  ['python', ['python3.11-doc', 'python3.11']],
  ['handbook', ['debian-handbook', 'debian-handbook']],
  ['linux', ['linux-doc-6.1', 'linux-doc-6.1']],
  ['rust', ['rust-doc', 'rust-doc']],
]);

const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'edge25-sites');

function unpack([debianPackage, docFolder]: string[], destination: string): void {
  mkdirSync(CACHE, { recursive: true });
  const cwd = mkdtempSync(join(CACHE, 'unpacking-'));
  try {
    execFileSync('apt-get', ['download', debianPackage], { cwd, stdio: ['ignore', 2, 2] });
    execFileSync('dpkg-deb', ['--extract', readdirSync(cwd)[0], '.'], { cwd });
    const pages = join(cwd, 'usr/share/doc', docFolder, 'html');
    // The judged queries come from the back-of-book index, which would give the answers away.
    for (const file of readdirSync(pages)) if (/^(bookindex|genindex.*)\.html$/.test(file)) rmSync(join(pages, file));
    renameSync(pages, destination);
  } catch (error) {
    throw new UserError(
      `Could not unpack ${debianPackage}: ${(error as Error).message}. The named sites need Debian 12's package ` +
        'lists ("apt-get update"). Elsewhere, give --site a folder of built pages.',
    );
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** The folder of a named site, which is downloaded once, or else the folder that was given. */
export function siteFolder(site: string): string {
  const source = SITES.get(site);
  const folder = source ? join(CACHE, site) : site;
  if (existsSync(folder)) return folder;
  if (!source) throw new UserError(`${site} is neither a folder nor one of ${[...SITES.keys()].join(', ')}.`);
  unpack(source, folder);
  return folder;
}
