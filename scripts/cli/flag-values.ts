// Parsers for the values of flags. Commander puts the flag's name before their errors.
import { InvalidArgumentError } from 'commander';

export const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };

export const matching =
  (pattern: RegExp, rule: string) =>
  (value: string): string => {
    if (!pattern.test(value)) throw new InvalidArgumentError(rule);
    return value;
  };

export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];
