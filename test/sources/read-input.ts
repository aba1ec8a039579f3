import { join } from 'node:path';
import { parseConfig } from '../../scripts/config/parse-config.ts';
import { tempFolder } from '../support/folders.ts';
import { readSite } from './site.ts';

/** Writes the files, and reads the named one or else their folder, with a configuration as users write it. */
export const readInput = (files: Record<string, string | Uint8Array>, config = {}, name = '') =>
  readSite(join(tempFolder(files), name), parseConfig(config));
