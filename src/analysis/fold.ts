export const NON_ASCII = /[\u007f-\uffff]/;

// Accents, and the Hebrew and Arabic vowel signs that writers mostly leave out. The marks of Indic scripts, Thai and
// kana are letters, as are those of й, ї, ў, ѓ and ќ, so they stay.
const OPTIONAL_MARKS =
  /(?<![иіу])[\u0306\u0308]|(?<![гк])\u0301|[\u0300\u0302-\u0305\u0307\u0309-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0670|\u0640/g;

// Letters that Unicode does not decompose, and that people type without their strokes or in a neighbour's form.
const PLAIN_LETTERS = new Map(
  Object.entries({ ł: 'l', ø: 'o', đ: 'd', ð: 'd', þ: 'th', ß: 'ss', æ: 'ae', œ: 'oe', ı: 'i', ħ: 'h', ŧ: 't' }),
)
  .set('ς', 'σ')
  .set('\u06cc', '\u064a')
  .set('\u0649', '\u064a')
  .set('\u06a9', '\u0643');
for (let digit = 0; digit < 10; digit++) {
  for (const zero of [0x660, 0x6f0]) PLAIN_LETTERS.set(String.fromCharCode(zero + digit), String(digit));
}
const STROKED = new RegExp(`[${[...PLAIN_LETTERS.keys()].join('')}]`, 'g');

/** Takes the accents off lower-case text. */
export function fold(lowerCase: string): string {
  if (!NON_ASCII.test(lowerCase)) return lowerCase;
  return lowerCase
    .normalize('NFD')
    .replace(OPTIONAL_MARKS, '')
    .replace(STROKED, (letter) => PLAIN_LETTERS.get(letter) as string)
    .normalize('NFC');
}
