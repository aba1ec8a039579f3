const LONGEST_NAME = 300;

// "9.26. ", "F.3. ", "Chapter 7. ", "Part IV: "
const NUMBERING = /^(?:\S+ (?:\d+|[A-Z]|[IVX]+)[.:]|(?:\d+|[A-Z])(?:\.\d+)+\.?|\d+\.) /;
const SUBTITLE = / [-–—] |: /;

/** Shorter things that a title or heading is also called: without its number, and without its subtitle. */
export function shortNames(heading: string): string[] {
  const unnumbered = heading.replace(NUMBERING, '');
  const names = unnumbered === heading ? [] : [unnumbered];
  const subtitleAt = unnumbered.search(SUBTITLE);
  if (subtitleAt > 0) names.push(unnumbered.slice(0, subtitleAt));
  return names;
}

export const isNameSized = (text: string): boolean => text.length > 0 && text.length <= LONGEST_NAME;

/** Where a signature's parameters start. They are about the entry no more than its text is. */
export function parametersAt(heading: string): number {
  const at = heading.search(/[\w>\]]\(/);
  return at < 0 ? heading.length : at + 1;
}
