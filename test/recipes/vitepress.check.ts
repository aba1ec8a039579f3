import { beforeAll, it } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { npmInstall } from '../support/run.ts';
import { BREWING, follow, type Generator, WELCOME } from './follow.ts';

const folder = tempFolder({ 'package.json': '{"type":"module"}', 'welcome.md': WELCOME, 'guide/brewing.md': BREWING });
const site: Generator = {
  folder,
  command: ['npx', 'vitepress', 'build'],
  output: '.vitepress/dist',
  start: '/welcome.html',
};
beforeAll(async () => void (await npmInstall(folder, 'vitepress@~1.6')));

it('shows our results in its stock DocSearch', () => follow(site, 'In VitePress', 'docsearch'));

it('takes the search box', () => follow(site, 'VitePress', 'box'));
