/*
 * One character beyond Latin-1, such as a curly quote, makes V8 hold a whole string in two bytes a character. So where
 * such characters are rare, each code unit is stored as ESC and three digits in base 64, counted from "0".
 */
const ESCAPE = '\x1b';
const ZERO = 48;
const WIDE = /[\u0100-\uffff]/;
const WIDE_RUNS = new RegExp(`${WIDE.source}+`, 'g');
const ESCAPES = new RegExp(`${ESCAPE}.{0,3}`, 'g');
const MOST_WIDE_SHARE = 0.08;

export const isWide = (text: string): boolean => WIDE.test(text);

/** `text` must have no ESC of its own. */
export function narrowed(text: string): string {
  let room = text.length * MOST_WIDE_SHARE;
  const narrow = text.replace(WIDE_RUNS, (run) => {
    room -= run.length;
    let escapes = '';
    for (let at = 0; room >= 0 && at < run.length; at++) {
      const unit = run.charCodeAt(at);
      escapes += ESCAPE + String.fromCharCode(ZERO + (unit >> 12), ZERO + ((unit >> 6) & 63), ZERO + (unit & 63));
    }
    return escapes;
  });
  return room >= 0 ? narrow : text;
}

function unitOf(escaped: string): string {
  const digit = (at: number): number => escaped.charCodeAt(at) - ZERO;
  return escaped.length < 4 ? '' : String.fromCharCode((digit(1) << 12) | (digit(2) << 6) | digit(3));
}

/** Any slice of stored text as it was written. An escape that the slice cuts short is dropped. */
export const widened = (text: string): string => (text.includes(ESCAPE) ? text.replace(ESCAPES, unitOf) : text);
