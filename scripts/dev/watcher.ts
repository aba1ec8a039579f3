import { existsSync, type FSWatcher, readdirSync, realpathSync, statSync, watch } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** A generator writes many files in a row, and the build should wait for the last. */
const QUIET_MS = 80;
/** What a build may read. Writes to anything else, such as a log of this very command, change no index. */
const SOURCE_FILE = /\.(x?html?|mdx?|markdown|xml|json|toml|ya?ml|[cm]?[jt]s)$/i;

const isIgnored = (name: string): boolean => name.startsWith('.') || name === 'node_modules';

/**
 * Tells when any of some files and folders changes. It watches folders and not files, which is far cheaper on a large
 * site, and starts afresh before each build, because generators delete their output folder and make another.
 */
export class Watcher {
  private readonly paths: string[];
  private watchers: FSWatcher[] = [];
  private changes = 0;
  private wake: (() => void) | undefined;
  private warned = false;

  constructor(paths: string[]) {
    this.paths = paths.map((path) => resolve(path));
  }

  /** Changes count from here on. */
  restart(): void {
    const earlier = this.watchers;
    this.watchers = [];
    this.changes = 0;
    for (const path of this.paths) {
      this.watchEntry(path);
      this.guarded(() => this.watchEntry(realpathSync(path)));
      this.guarded(() => statSync(path).isDirectory() && this.watchTree(path));
    }
    for (const watcher of earlier) watcher.close();
  }

  /** Resolves once something has changed since `restart`, and all has been quiet for a moment. */
  async changed(): Promise<void> {
    if (this.changes === 0) {
      await new Promise<void>((wake) => {
        this.wake = wake;
      });
    }
    for (let seen = 0; seen < this.changes; await sleep(QUIET_MS)) seen = this.changes;
  }

  /** Through its parent, so that it is seen when replaced, and when it comes back. */
  private watchEntry(path: string): void {
    const parent = dirname(path);
    if (parent !== path && !existsSync(parent)) this.watchEntry(parent);
    else this.guarded(() => this.watchFolder(parent, (name) => name === basename(path)));
  }

  private watchTree(folder: string): void {
    this.watchFolder(folder, (name, event) => !isIgnored(name) && (event === 'rename' || SOURCE_FILE.test(name)));
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.isDirectory() && !isIgnored(entry.name)) this.guarded(() => this.watchTree(join(folder, entry.name)));
    }
  }

  private watchFolder(folder: string, counts: (name: string, event: string) => boolean): void {
    const notice = (): void => {
      this.changes++;
      this.wake?.();
    };
    const watcher = watch(folder, (event, name) => (name === null || counts(name, event)) && notice());
    this.watchers.push(watcher.on('error', notice));
  }

  /** A folder may vanish under the walk, and its parent's watcher then tells of that. */
  private guarded(step: () => unknown): void {
    try {
      step();
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT' || code === 'ENOTDIR' || this.warned) return;
      this.warned = true;
      console.error(`warning: some changes will not be noticed: ${message}`);
    }
  }
}
