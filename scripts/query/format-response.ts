import { styleText } from 'node:util';
import type { Hit, SearchResponse } from '../../src/search/result.ts';
import { snippetRuns } from '../../src/search/snippet-runs.ts';
import { counted, printable } from '../terminal.ts';
import { formatExplanation, formatNumber, formulasIn } from './format-explanation.ts';

function formatSnippet(html: string): string {
  const pieces = snippetRuns(html).map(printable);
  return pieces.map((piece, at) => (at % 2 === 1 ? styleText('magenta', piece) : piece)).join('');
}

function formatHit(hit: Hit, rank: number): string {
  const place = (url: string, title?: string): string =>
    styleText('cyan', printable(url)) + (title && title !== hit.title ? `  ${printable(title)}` : '');
  const [best, ...others] = hit.sections;
  const details = [
    place(best?.url || hit.url || hit.id, best?.title),
    ...(hit.snippet ? [formatSnippet(hit.snippet)] : []),
    ...others.map((section) => place(section.url, section.title)),
    ...(Object.keys(hit.meta).length > 0 ? [styleText('dim', printable(JSON.stringify(hit.meta)))] : []),
    ...(hit.explain ? ['', ...formatExplanation(hit.explain)] : []),
  ];
  const number = `${rank}. `;
  const heading = `${number}${styleText('bold', printable(hit.title || hit.id))}  ${styleText('yellow', formatNumber(hit.score))}`;
  return [heading, ...details.map((line) => line && ' '.repeat(number.length) + line)].join('\n');
}

function formatFacet([key, counts]: [string, Record<string, number>]): string {
  const values = Object.entries(counts).map(([value, count]) => `${value} (${count})`);
  return `${styleText('bold', printable(key))}: ${printable(values.join(', '))}`;
}

/** For a person at a terminal. Colour follows the terminal and NO_COLOR. */
export function formatResponse(response: SearchResponse, offset: number): string {
  const { total, totalExact, query, corrected, hits, facets = {} } = response;
  const count = `${totalExact ? '' : 'At least '}${total === 0 ? 'No results' : counted(total, 'result')}`;
  const subject = query === '' ? '' : ` for "${corrected ?? query}"`;
  const correction = corrected === undefined ? '' : `, corrected from "${query}"`;
  const head = [printable(count + subject + correction), ...Object.entries(facets).map(formatFacet)].join('\n');
  const legend = formulasIn(hits.flatMap((hit) => hit.explain ?? [])).join('\n');
  return [head, ...hits.map((hit, at) => formatHit(hit, offset + at + 1)), ...(legend ? [legend] : [])].join('\n\n');
}
