import type { Scalar, SearchDocument } from './document.ts';
import type { Signal } from './index-settings.ts';

const DAY = 86_400_000;
const PRECISION = 10_000;

/** Gives a document's raw values for a signal. */
export type SignalReader = (document: SearchDocument) => Scalar[];

export async function signalReader(signal: Signal): Promise<SignalReader> {
  if (signal.kind !== 'path') {
    return ({ signals = [] }) => signals.filter(([field]) => field === signal.field).map(([, value]) => value);
  }
  const { default: picomatch } = await import('picomatch');
  const trimmed = (path: string): string => path.replace(/^\/|\/$/g, '');
  const rules = signal.factors.map(([glob, factor]) => ({ factor, matches: picomatch(trimmed(glob) || '/') }));
  return ({ url }) => {
    const path = trimmed(new URL(url, 'http://site').pathname);
    const rule = rules.find(({ matches }) => matches(path || '/'));
    return rule ? [rule.factor] : [];
  };
}

/** The factor for each distinct raw value. Recency counts from the newest, so the build's date changes nothing. */
export function signalFactors(signal: Signal, values: Scalar[]): number[] {
  const greatest = values.reduce<number>((most, value) => Math.max(most, Number(value) || 0), 0);
  const listed = new Map(signal.kind === 'value' ? signal.factors : []);
  const factorOf = (value: Scalar): number => {
    switch (signal.kind) {
      case 'popularity':
        return 1 + (signal.weight * Math.log1p(Math.max(0, Number(value)))) / (Math.log1p(greatest) || 1);
      case 'recency':
        return 1 + signal.weight * 0.5 ** ((greatest - Number(value)) / DAY / signal.halfLifeDays);
      case 'value':
        return listed.get(String(value)) ?? 1;
      case 'path':
        return Number(value);
    }
  };
  return values
    .map(factorOf)
    .map((factor) => (Number.isFinite(factor) ? Math.round(factor * PRECISION) / PRECISION : 1));
}
