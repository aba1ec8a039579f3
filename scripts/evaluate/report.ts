import type { Change, Comparison } from './compare.ts';
import { markdownTable } from './markdown-table.ts';
import { METRIC_LABELS, METRICS, type Metric, type Outcome, type Summary } from './metrics.ts';

/** At or under this p, a difference is taken for real. */
export const SIGNIFICANT = 0.05;

export const figure = (score: number): string => score.toFixed(3);

const signed = (gain: number): string => (gain < 0 ? '' : '+') + figure(gain);

const shorten = (text: string): string => (text.length > 50 ? `${text.slice(0, 49)}…` : text);

export const labelOf = (metric: Metric, depth: number): string => `${METRIC_LABELS[metric]}@${depth}`;

export function summaryTable(heading: string, rows: [string, Summary][], depth: number): string {
  return markdownTable(
    [heading, 'queries', ...METRICS.map((metric) => labelOf(metric, depth))],
    rows.map(([name, summary]) => [name, `${summary.queries}`, ...METRICS.map((metric) => figure(summary[metric]))]),
  );
}

export function worstTable(worst: Outcome[]): string {
  const rows = worst.map(({ query, rank, first, wanted }) => [
    shorten(query),
    `${rank ?? '-'}`,
    shorten(first ?? '(no hits)'),
    shorten(wanted.join(' ')),
  ]);
  return markdownTable(['worst queries', 'rank', 'first hit', 'right answers'], rows);
}

export function changeTable(heading: string, changes: Change[]): string {
  const rows = changes.map(({ query, gain, rankBefore, rankAfter }) => [
    shorten(query),
    signed(gain),
    `${rankAfter ?? '-'}`,
    `${rankBefore ?? '-'}`,
  ]);
  return markdownTable([heading, 'gain', 'rank', 'against'], rows);
}

export function verdict({ gain, p, better, worse, same }: Comparison, label: string): string {
  const meaning = p <= SIGNIFICANT ? 'unlikely to be chance' : 'this could be chance';
  const counts = `${better.length} better, ${worse.length} worse, ${same} the same`;
  return `${label} ${signed(gain)}: ${counts} (p = ${figure(Math.max(p, 0.001))}, ${meaning}).`;
}
