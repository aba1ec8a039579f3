const TAG = /^([a-z]{2,3})((?:[-_][a-z\d]{2,8})*)$/i;

/** Codes that name locale folders. Those that are more often words or abbreviations (`as`, `io`, `os`) are absent. */
const FOLDER_LANGUAGES = new Set(
  (
    'af ar az be bg bn bs ca cs cy da de el en eo es et eu fa fi fil fr ga gl gu he hi hr hu hy id it ja ka kk km kn ko ' +
    'lt lv mk ml mn mr ms nb ne nl nn no pl pt ro ru si sk sl sq sr sv sw ta te th tr uk ur uz vi zh'
  ).split(' '),
);

/** `pt-BR` for `pt_br`, and nothing for text that is no language tag. */
export function languageTag(written: string): string {
  const match = TAG.exec(written.trim());
  if (!match) return '';
  const subtags = match[2].toLowerCase().split(/[-_]/).slice(1);
  const cased = subtags.map((subtag) =>
    subtag.length === 2
      ? subtag.toUpperCase()
      : subtag.length === 4
        ? subtag[0].toUpperCase() + subtag.slice(1)
        : subtag,
  );
  return [match[1].toLowerCase(), ...cased].join('-');
}

export const primaryLanguage = (tag: string): string => tag.split('-', 1)[0];

/** The language that a folder such as `de`, `pt-br` or `zh_Hans` could stand for. */
export function folderLanguage(folder: string): string {
  if (!/^[a-z]{2,3}([-_](han[st]|latn|cyrl))?([-_]([a-z]{2}|419))?$/i.test(folder)) return '';
  const tag = languageTag(folder);
  return FOLDER_LANGUAGES.has(primaryLanguage(tag)) ? tag : '';
}
