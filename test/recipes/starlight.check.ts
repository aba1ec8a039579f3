import { beforeAll, it } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { npmInstall } from '../support/run.ts';
import { BREWING, follow, type Generator, WELCOME } from './follow.ts';

const folder = tempFolder({
  'package.json': '{"type":"module"}',
  'src/content/docs/welcome.md': WELCOME,
  'src/content/docs/brewing.md': BREWING,
  'src/content.config.ts': `
    import { defineCollection } from 'astro:content';
    import { docsLoader } from '@astrojs/starlight/loaders';
    import { docsSchema } from '@astrojs/starlight/schema';
    export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };`,
  'astro.config.mjs': `
    import starlight from '@astrojs/starlight';
    import starlightDocSearch from '@astrojs/starlight-docsearch';
    const plugins = [starlightDocSearch({ clientOptionsModule: './src/docsearch.js' })];
    export default { integrations: [starlight({ title: 'Docs', plugins })] };`,
});
const command: Generator['command'] = ['env', 'ASTRO_TELEMETRY_DISABLED=1', 'npx', 'astro', 'build'];
const site: Generator = { folder, command, output: 'dist', start: '/welcome/' };
const packages = ['astro', '@astrojs/starlight@~0.43', '@astrojs/starlight-docsearch@~0.7'];
beforeAll(async () => void (await npmInstall(folder, ...packages)));

it('shows our results in its stock DocSearch', () => follow(site, 'In Starlight', 'docsearch'));

it('takes the search box', () => follow(site, 'Starlight', 'box'));
