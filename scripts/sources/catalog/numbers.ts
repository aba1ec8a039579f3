import type { DecimalMark } from '../../config/config.ts';

const CURRENCY = /^(?:[A-Z]{0,2}\p{Sc}|(?:USD|EUR|GBP|CHF|JPY)\b)\s*|\s*(?:\p{Sc}|%|USD|EUR|GBP|CHF|JPY)$/gu;
const SHAPES = {
  '.': /^(?:\d*|[1-9]\d{0,2}(?:[,'’\s]\d{2,3})*[,'’\s]\d{3})(?:\.\d*)?(?:e[+-]?\d+)?$/i,
  ',': /^(?:\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,\d+)?(?:e[+-]?\d+)?$/i,
};
const PLAIN = { '.': /^\d+(\.\d+)?$/, ',': /^\d+$/ };
const MAX_LENGTH = 40;

/** Reads `1,299.00`, `$12`, `12,50 €` and `(5)`. Gives nothing for text that is no number with this decimal mark. */
export function parseNumber(written: string, mark: DecimalMark): number | undefined {
  if (written.length > MAX_LENGTH) return undefined;
  if (PLAIN[mark].test(written)) return Number(written);
  const signed = written
    .normalize('NFKC')
    .replace(/^\((.*)\)$/, '-$1')
    .replace(CURRENCY, '');
  const digits = signed.replace(/^[+−-]/, '').replace(CURRENCY, '');
  if (!/\d/.test(digits.split(/e/i)[0]) || !SHAPES[mark].test(digits)) return undefined;
  const value = Number(
    mark === '.' ? digits.replace(/[,'’\s]/g, '') : digits.replace(/[.'’\s]/g, '').replace(',', '.'),
  );
  if (!Number.isFinite(value)) return undefined;
  return /^[−-]/.test(signed) ? -value : value;
}
