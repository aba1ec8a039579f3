import type { BuildFlags } from '../cli/build-flags.ts';
import { counted, formatBytes, printable } from '../terminal.ts';
import type { BuiltSite } from './build-site.ts';

function leftOutLines({ leftOut }: BuiltSite, listAll: boolean): string[] {
  if (leftOut.length === 0) return [];
  const byReason = new Map<string, string[]>();
  for (const { path, reason } of leftOut) {
    const paths = byReason.get(reason) ?? [];
    paths.push(path);
    byReason.set(reason, paths);
  }
  const lines = [...byReason]
    .sort(([, a], [, b]) => b.length - a.length)
    .flatMap(([reason, paths]) => [
      `  ${reason}: ${paths.length}`,
      ...(listAll ? paths.map((path) => `    ${path}`) : []),
    ]);
  return [`Left out ${leftOut.length}${listAll ? '' : ' (--list-skipped names them)'}:`, ...lines];
}

export function formatSummary(built: BuiltSite, flags: BuildFlags): string {
  const sizes = [counted(built.terms, 'term'), counted(built.keys, 'key'), formatBytes(built.bytes)].join(', ');
  return [
    ...built.warnings.map((warning) => `warning: ${warning}`),
    ...leftOutLines(built, flags.listSkipped === true),
    `Indexed ${counted(built.pages, 'page')} in ${(built.milliseconds / 1000).toFixed(2)} s: ${sizes}.`,
  ]
    .map(printable)
    .join('\n');
}
