import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../../support/folders.ts';
import { article, html, readSite } from '../site.ts';

const page = article('Page', 'Text.');

test('says what it left out and why', async () => {
  const files = {
    'private.html': [article('A', 'a', { head: '<META NAME="Robots" CONTENT="nofollow, NOINDEX">' }), 'noindex'],
    'old.html': [html('Moved', { head: '<meta http-equiv="refresh" content="0; url=/new/">' }), 'redirect'],
    'script.html': [html('Redirecting<script>location.replace("/new/")</script>'), 'redirect'],
    '404.html': [page, '404 page'],
    'de/404/index.html': [page, '404 page'],
    'v2/404.html': [article('Page not found', 'Sorry.'), '404 page'],
    '200.html': [html('<div id="app"></div>', { title: 'App' }), 'fallback page'],
    'google12ab.html': ['google-site-verification: google12ab.html', 'site verification'],
    '.draft.html': [page, 'hidden'],
    'empty.html': ['', 'no text'],
    'src/lib.rs.html': [html('fn main', { head: '<meta name="generator" content="rustdoc">' }), 'source listing'],
    'search.html': [html('<h1>Search</h1><script src="searchtools.js"></script>'), 'search page'],
    'notes.md': ['# Notes', 'Markdown in a built site'],
  };
  const { documents, leftOut } = await readSite({
    ...Object.fromEntries(Object.entries(files).map(([path, [source]]) => [path, source])),
    'node_modules/a/index.html': page,
    'index.html': page,
    'live.html': article('Live', 'Reloads.', { head: '<meta http-equiv="refresh" content="5">' }),
    'status/404.html': article('404 Not Found', 'The server has no such resource.'),
  });
  expect(documents.map(({ id }) => id)).toEqual(['index.html', 'live.html', 'status/404.html']);
  const reasons = Object.entries(files).map(([path, [, reason]]) => [path, reason]);
  expect(leftOut).toEqual({ ...Object.fromEntries(reasons), node_modules: 'node_modules' });
});

test('follows no link out of the folder, into a hidden one, or round in a circle', async () => {
  const outside = tempFolder({ 'secret.html': page });
  const folder = tempFolder({ 'index.html': page, '.private/a.html': page });
  symlinkSync(outside, join(folder, 'out'));
  symlinkSync(join(outside, 'secret.html'), join(folder, 'secret.html'));
  symlinkSync(join(folder, '.private'), join(folder, 'public'));
  symlinkSync(folder, join(folder, 'again'));
  const { documents, leftOut } = await readSite(folder);
  expect(documents.map(({ id }) => id)).toEqual(['index.html']);
  expect(leftOut).toMatchObject({ out: 'link that leads out of the folder', public: 'hidden' });
});

test.each([
  [{ include: ['docs'] }, ['docs/a.html', 'docs/old/b.html']],
  [{ include: ['/docs/**'], exclude: ['**/old/'] }, ['docs/a.html']],
  [{ exclude: ['*b.html', 'index.html'] }, ['docs/a.html']],
  [{ exclude: ['docs/**', '!docs/a.html'] }, ['docs/a.html', 'index.html']],
])('applies the globs %j', async (globs, ids) => {
  const files = { 'index.html': page, 'docs/a.html': article('A', 'a'), 'docs/old/b.html': article('B', 'b') };
  expect(Object.keys((await readSite(files, globs)).byId)).toEqual(ids);
});

test('warns of an excluding glob that matches nothing', async () => {
  const files = { 'index.html': page, 'internal/a.html': article('A', 'a'), 'old/b.html': article('B', 'b') };
  const { warnings } = await readSite(files, { exclude: ['intrenal', 'old', '!kept'] });
  expect(warnings).toEqual([expect.stringContaining('"exclude" has "intrenal", which matches no page of')]);
});
