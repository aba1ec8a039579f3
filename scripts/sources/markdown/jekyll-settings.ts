import { createRequire } from 'node:module';
import { UserError } from '../../user-error.ts';
import { isObject } from '../catalog/record.ts';
import { FrontMatter } from './front-matter.ts';
import type { MarkdownSite } from './site.ts';

function parse(source: string, file: string): FrontMatter {
  // Loaded only now, because every build loads this file.
  const yaml = createRequire(import.meta.url)('yaml') as typeof import('yaml');
  try {
    return new FrontMatter(yaml.parse(source, { uniqueKeys: false, merge: true, logLevel: 'error' }));
  } catch (error) {
    throw new UserError(`${file} is not valid YAML (${(error as Error).message.replace(/:?\n.*/s, '')}).`);
  }
}

function servedCollections(collections: unknown): Map<string, string> {
  const served = new Map<string, string>();
  for (const [name, values] of isObject(collections) ? Object.entries(collections) : []) {
    const collection = new FrontMatter(values);
    if (collection.isOn('output')) served.set(name, collection.text('permalink'));
  }
  return served;
}

/** What the text of `_config.yml` says about URLs. Its `base` is as written. */
export function jekyllSettings(source: string, file: string): Partial<MarkdownSite> {
  const settings = parse(source, file);
  const permalink = settings.text('permalink') || 'date';
  return {
    base: settings.text('baseurl'),
    ending: /^pretty$|\/$/.test(permalink) ? '/' : /:\w+$(?<!:output_ext)/.test(permalink) ? '' : '.html',
    permalink,
    collections: servedCollections(settings.get('collections')),
    excluded: settings.list('exclude').flatMap((path) => (path ? String(path) : [])),
  };
}
