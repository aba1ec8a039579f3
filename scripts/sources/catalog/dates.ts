import type { DateOrder } from '../../config/config.ts';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const TIME =
  /[T\s,]+([01]?\d|2[0-4]):([0-5]\d)(?::([0-6]\d(?:\.\d+)?))?\s*([ap]m)?\s*(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?$/i;
const MAX_LENGTH = 60;

type Day = [year: number, month: number, day: number];

function fullYear(digits: string): number {
  const year = Number(digits);
  return digits.length > 2 ? year : year + (year < 69 ? 2000 : 1900);
}

function parseDay(text: string, order: DateOrder): Day | undefined {
  const yearFirst = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?$/.exec(text);
  if (yearFirst) return [Number(yearFirst[1]), Number(yearFirst[2]), Number(yearFirst[3])];

  // With dots, a short year would look like a version number.
  const numeric = /^(\d\d?)([-/]|\.(?=\d+\.\d{4}))(\d\d?)\2(\d{4}|\d\d)$/.exec(text);
  if (numeric) {
    const [first, second, year] = [Number(numeric[1]), Number(numeric[3]), fullYear(numeric[4])];
    return order === 'day-first' || numeric[2] === '.' ? [year, second, first] : [year, first, second];
  }

  const named =
    /^(?:[a-z]+,\s*)?(?:(\d\d?)(?:st|nd|rd|th|\.)?[\s-]+([a-z]{3,})\.?|([a-z]{3,})\.?\s+(\d\d?)(?:st|nd|rd|th)?)[\s,-]+(\d{4}|\d\d)$/i.exec(
      text,
    );
  if (!named) return undefined;
  const month = MONTHS.findIndex((name) => name.startsWith((named[2] ?? named[3]).toLowerCase()));
  return [fullYear(named[5]), month + 1, Number(named[1] ?? named[4])];
}

/** Milliseconds since 1970. A time with no zone is UTC, unlike in `Date.parse`, so that every machine agrees. */
export function parseDate(written: string, order: DateOrder): number | undefined {
  if (written.length > MAX_LENGTH) return undefined;
  const time = TIME.exec(written);
  const parts = parseDay(written.slice(0, time?.index), order);
  if (!parts) return undefined;
  const midnight = new Date(Date.UTC(parts[0], parts[1] - 1, parts[2]));
  if (midnight.getUTCMonth() !== parts[1] - 1) return undefined;
  if (!time) return midnight.getTime();

  const [, hour, minute, second = '0', half, sign, zoneHours = '0', zoneMinutes = '0'] = time;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hour);
  const zone = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return midnight.getTime() + Math.round(((hours * 60 + Number(minute) - zone) * 60 + Number(second)) * 1000);
}

const DAY = 86_400_000;
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

/** By its size, a number is a year, a spreadsheet's count of days, `20240305`, or Unix time in seconds or milliseconds. */
export function dateFromNumber(value: number): number | undefined {
  if (value >= 1000 && value < 1e4) return Date.UTC(value, 0);
  if (value >= 1e4 && value < 1e5) return SPREADSHEET_EPOCH + Math.round(value * DAY);
  const packed = /^((?:19|20)\d\d)(\d\d)(\d\d)$/.exec(String(value));
  if (packed) return parseDate(packed.slice(1).join('-'), 'day-first');
  return Math.abs(value) < 1e11 ? value * 1000 : Math.abs(value) < 1e15 ? value : undefined;
}

/** `2024-03-05`, with the time only when there is one. */
export const formatDate = (time: number): string => new Date(time).toISOString().replace('T00:00:00.000Z', '');
