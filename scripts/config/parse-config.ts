import { parse as parseSelector } from 'css-what';
import { safeParse } from 'valibot';
import { BUILT_IN_FIELDS, MAX_FIELDS } from '../../src/format/settings.ts';
import type { Signal, Synonym } from '../indexer/index-settings.ts';
import { languageTag } from '../sources/language.ts';
import { UserError } from '../user-error.ts';
import { normalizeBaseUrl } from './base-url.ts';
import type { Config } from './config.ts';
import { describeIssue } from './describe-issue.ts';
import { extraFields } from './index-settings.ts';
import { type ConfigFile, configSchema } from './schema.ts';
import { suggest } from './suggest.ts';

const list = (value: string | string[] = []): string[] => [...new Set([value].flat())];

function synonymsOf(file: ConfigFile): Synonym[] {
  return (file.synonyms ?? []).flatMap((entry) =>
    Array.isArray(entry)
      ? entry.map((from) => ({ from, to: entry.filter((other) => other !== from) }))
      : [{ from: entry.from, to: list(entry.to) }],
  );
}

/** Fills in the defaults. */
function signalsOf(file: ConfigFile): Signal[] {
  return (file.signals ?? []).map((signal): Signal => {
    if (signal.kind === 'popularity') return { ...signal, weight: signal.weight ?? 0.5 };
    if (signal.kind === 'recency') {
      return { ...signal, weight: signal.weight ?? 0.5, halfLifeDays: signal.halfLifeDays ?? 180 };
    }
    return { ...signal, factors: Object.entries(signal.factors) };
  });
}

function originOf(written: string): string {
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.pathname === '/' && !written.includes('*')) return url.origin;
  throw new UserError(`"origins" has "${written}", which is not an origin such as https://docs.example.com.`);
}

function selectorsOf(file: ConfigFile, key: 'content' | 'exclude' | 'title'): string[] {
  const selectors = list(file.selectors?.[key]);
  for (const selector of selectors) {
    try {
      parseSelector(selector);
    } catch (error) {
      throw new UserError(`"selectors.${key}" has "${selector}", which is not CSS: ${(error as Error).message}.`);
    }
  }
  return selectors;
}

function checkFields({ catalog, ranking }: Config): void {
  const fields = [...BUILT_IN_FIELDS, ...extraFields(catalog)];
  if (fields.length > MAX_FIELDS) {
    const most = MAX_FIELDS - BUILT_IN_FIELDS.length - 1;
    throw new UserError(`"catalog.searchable" may name at most ${most} fields beside the title and the text.`);
  }
  for (const name of Object.keys(ranking.fields ?? {})) {
    if (fields.includes(name)) continue;
    const role = (['title', 'text'] as const).find((key) => catalog[key] === name);
    const advice = role ? `It is ranked as "${role}".` : suggest(name, fields);
    throw new UserError(`"ranking.fields.${name}" is not a searchable field. ${advice}`);
  }
}

function resolveConfig(file: ConfigFile): Config {
  const language = languageTag(file.language ?? '');
  if (file.language && !language)
    throw new UserError(`"language" must be a tag such as de or pt-BR, not "${file.language}".`);
  const origins = list(file.origins);
  const config: Config = {
    baseUrl: file.baseUrl === undefined ? undefined : normalizeBaseUrl(file.baseUrl, '"baseUrl"'),
    trailingSlash: file.trailingSlash,
    cleanUrls: file.cleanUrls,
    language,
    include: list(file.include),
    exclude: list(file.exclude),
    selectors: {
      content: selectorsOf(file, 'content'),
      exclude: selectorsOf(file, 'exclude'),
      title: selectorsOf(file, 'title'),
    },
    generator: file.generator,
    catalog: {
      ...file.catalog,
      searchable: list(file.catalog?.searchable),
      stored: list(file.catalog?.stored),
      filterable: list(file.catalog?.filterable),
      sortable: list(file.catalog?.sortable),
      types: new Map(Object.entries(file.catalog?.types ?? {})),
    },
    ranking: file.ranking ?? {},
    synonyms: synonymsOf(file),
    signals: signalsOf(file),
    private: file.private ?? false,
    origins: origins.length === 1 && origins[0] === '*' ? [] : origins.map(originOf),
  };
  checkFields(config);
  return config;
}

const KEY_MARK = '\0';

/** A copy in which keys such as `constructor`, which the validator would pass over, are ordinary. */
function withPlainKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withPlainKeys);
  if (typeof value !== 'object' || value === null) return value;
  const plain = (key: string): string => (key in {} || key === 'prototype' ? key + KEY_MARK : key);
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [plain(key), withPlainKeys(inner)]));
}

/** Checks a configuration from a file or from code. `source` starts each line of an error. */
export function parseConfig(value: unknown, source = 'configuration'): Config {
  const refusal = (problems: string[]): UserError =>
    new UserError(problems.map((problem) => `${source}: ${problem.replaceAll(KEY_MARK, '')}`).join('\n'));
  if (Array.isArray(value)) throw refusal(['The configuration must be an object, not a list.']);
  const { issues } = safeParse(configSchema, withPlainKeys(value));
  if (issues) throw refusal(issues.flatMap((issue) => describeIssue(issue)));
  try {
    return resolveConfig(value as ConfigFile);
  } catch (error) {
    throw error instanceof UserError ? refusal([error.message]) : error;
  }
}
