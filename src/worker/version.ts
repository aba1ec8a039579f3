import { version } from '../../package.json';
import { ANALYZER_VERSION } from '../analysis/version.ts';
import { FORMAT_VERSION } from '../format/manifest.ts';

export const VERSIONS = { version: version as string, format: FORMAT_VERSION, analyzer: ANALYZER_VERSION };

/** The runtime behaviour that the Worker is written for. wrangler.toml has the same date. */
export const COMPATIBILITY_DATE = '2026-04-01';
