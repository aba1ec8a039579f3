import { styleText } from 'node:util';
import type { Explanation } from '../../src/ranking/explanation.ts';
import { printable } from '../terminal.ts';

const BAR_WIDTH = 20;

/** Four significant digits, and whole numbers as they are. */
export const formatNumber = (value: number): string =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(4)));

const labelOf = ({ name, about }: Explanation): string => printable(about === undefined ? name : `${name} ${about}`);

const isArithmetic = ({ formula }: Explanation): boolean =>
  formula !== undefined && formula !== 'sum' && formula !== 'product';

function shareBar(part: Explanation, sum: Explanation): string {
  const share = sum.value > 0 ? Math.min(1, Math.max(0, part.value / sum.value)) : 0;
  return `  ${styleText('green', '▇'.repeat(Math.ceil(share * BAR_WIDTH)))} ${Math.round(share * 100)}%`;
}

/**
 * A tree in which parts add up unless it says otherwise, and the plain numbers of a formula share its line. Only the outermost sum gets
 * bars, so that all bars have one scale.
 */
export function formatExplanation(node: Explanation, barsDrawn = false): string[] {
  const parts = node.parts ?? [];
  const numbers = isArithmetic(node) ? parts.filter((part) => !part.parts?.length) : [];
  const branches = parts.filter((part) => !numbers.includes(part));
  const drawsBars = !barsDrawn && node.formula === 'sum' && branches.length > 1;

  const notes = numbers.map((part) => `${labelOf(part)} ${formatNumber(part.value)}`);
  if (node.formula === 'product') notes.push('product');
  const note = notes.length > 0 ? styleText('dim', `  ${notes.join(', ')}`) : '';
  const lines = [`${styleText('yellow', formatNumber(node.value))} ${labelOf(node)}${note}`];

  branches.forEach((part, at) => {
    const branch = formatExplanation(part, barsDrawn || drawsBars);
    if (drawsBars) branch[0] += shareBar(part, node);
    const [first, later] = at === branches.length - 1 ? ['└─ ', '   '] : ['├─ ', '│  '];
    lines.push(...branch.map((line, row) => styleText('dim', row === 0 ? first : later) + line));
  });
  return lines;
}

/** Each formula that the trees use, once. */
export function formulasIn(nodes: Explanation[]): string[] {
  const formulas = nodes.flatMap((node) => [
    ...(isArithmetic(node) ? [`${node.name} = ${node.formula}`] : []),
    ...formulasIn(node.parts ?? []),
  ]);
  return [...new Set(formulas)];
}
