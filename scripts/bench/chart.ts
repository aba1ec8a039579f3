import { html } from 'hono/html';
import { groupBy } from '../evaluate/metrics.ts';
import type { Ratio } from './measure.ts';
import { formatCell } from './report.ts';

const WIDTH = 820;
const PLOT_AT = 380;
const PLOT_WIDTH = 380;
const ROW_HEIGHT = 22;
const TOP = 52;

/** An SVG with a bar for each ratio, on a logarithmic scale. A bar to the left of the axis is a loss. */
export function drawChart(ratios: Ratio[]): string {
  const bars = [...groupBy(ratios, ({ measure }) => measure).values()].flatMap((group) =>
    group.map((ratio, at) => ({ ...ratio, measure: at ? '' : ratio.measure })),
  );
  const logarithms = ratios.map(({ times }) => Math.log(times));
  const [least, most] = [Math.min(0, ...logarithms), Math.max(1, ...logarithms)];
  const scale = PLOT_WIDTH / (most - least);
  const axis = Math.round(PLOT_AT - least * scale);
  const height = TOP + bars.length * ROW_HEIGHT + 8;
  const rows = bars.map(({ measure, subject, times }, at) => {
    const length = Math.round(Math.log(times) * scale);
    return html`<g transform="translate(0 ${TOP + at * ROW_HEIGHT})">
  <text x="16" y="13" font-weight="600">${measure}</text>
  <text x="${PLOT_AT - 10}" y="13" text-anchor="end">${subject}</text>
  <rect x="${axis + Math.min(0, length)}" width="${Math.abs(length)}" height="16" fill="${times < 1 ? '#cf222e' : '#0969da'}"/>
  <text x="${axis + Math.max(0, length) + 6}" y="13">${formatCell(times)}×</text>
</g>
`;
  });
  return `${html`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">
<title>Speed beside the best peer</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="16" y="28" font-size="16" font-weight="600">How many times as fast as the best peer (logarithmic; the line is a tie)</text>
${rows}<path d="M${axis} ${TOP - 6}V${height - 8}" stroke="#1f2328"/>
</svg>`}\n`;
}
