import { it } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { BREWING, follow, WELCOME } from './follow.ts';

const folder = tempFolder({
  'hugo.toml': 'baseURL = "/"\ntitle = "Docs"\n',
  'content/welcome.md': WELCOME,
  'content/brewing.md': BREWING,
  'layouts/_default/single.html': `<!doctype html><html lang="en"><title>{{ .Title }}</title>
    <header>{{ partial "search.html" . }}</header><main><h1>{{ .Title }}</h1>{{ .Content }}</main></html>`,
});

it('takes the search box', () =>
  follow({ folder, command: ['hugo'], output: 'public', start: '/welcome/' }, 'Hugo', 'box'));
