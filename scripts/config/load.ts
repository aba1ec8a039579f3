import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { normalizeBaseUrl } from './base-url.ts';
import { type Config, defaultConfig } from './config.ts';

export type { Config } from './config.ts';

export const CONFIG_FILE = 'edge25.config.json';

export interface ConfigFlags {
  config?: string;
  baseUrl?: string;
  /** Only false counts, because `--no-trailing-slash` leaves it true when the flag is absent. */
  trailingSlash?: boolean;
}

/** Reads the file that the flags name, or else the one in the working directory, and lays the flags over it. */
export async function loadConfig(flags: ConfigFlags = {}): Promise<Config> {
  const file = flags.config ?? (existsSync(CONFIG_FILE) ? CONFIG_FILE : undefined);
  let config = defaultConfig();
  if (file !== undefined) {
    const { readConfigFile } = await import('./read-config-file.ts');
    config = { ...readConfigFile(file), file: resolve(file) };
  }
  if (flags.baseUrl !== undefined) config.baseUrl = normalizeBaseUrl(flags.baseUrl, '--base-url');
  if (flags.trailingSlash === false) config.trailingSlash = false;
  return config;
}
