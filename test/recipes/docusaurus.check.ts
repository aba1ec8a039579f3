import { beforeAll, it } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { npmInstall } from '../support/run.ts';
import { BREWING, follow, type Generator, WELCOME } from './follow.ts';

const folder = tempFolder({
  'package.json': '{}',
  'docs/welcome.md': WELCOME,
  'docs/brewing.md': BREWING,
  'docusaurus.config.js': `export default {
    title: 'Docs', url: 'https://example.com', baseUrl: '/', presets: ['classic'],
    themeConfig: { algolia: { appId: 'OLD', apiKey: 'old', indexName: 'old', searchPagePath: false } },
  };`,
  'src/pages/index.md': '# Home\n\nAll about tea.\n',
});
const site: Generator = { folder, command: ['npx', 'docusaurus', 'build'], output: 'build', start: '/docs/welcome' };
const packages = ['@docusaurus/core@~3.10', '@docusaurus/preset-classic@~3.10', 'react', 'react-dom'];
beforeAll(async () => void (await npmInstall(folder, ...packages)));

it('shows our results in its stock DocSearch', () => follow(site, 'In Docusaurus', 'docsearch'));

it('takes the search box', () => follow(site, 'Docusaurus', 'box'));
