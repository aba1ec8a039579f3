const LONGEST_NAME = 300;

// "9.26. ", "F.3. ", "Chapter 7. ", "Part IV: "
const NUMBERING = /^(?:\S+ (?:\d+|[A-Z]|[IVX]+)[.:]|(?:\d+|[A-Z])(?:\.\d+)+\.?|\d+\.?) /;
const SUBTITLE = / [-–—] |: | \(/;
/** A name right before a bracket, or one with a dot or an underscore that ends the text. */
const DECLARED = /([A-Za-z_$][\w$.:]*)(?:<[^<>(]*>)?\(|(?<=^| )[*&]*([A-Za-z_$][\w$]*[._:][\w$.:]*\w)(?: =.*)?$/;

export const isNameSized = (text: string): boolean => text.length > 0 && text.length <= LONGEST_NAME;

/**
 * Shorter things that a title, heading or label is also called: without its number, without its subtitle, and for
 * a declaration such as `int os.path.join(a, b)`, the declared name with and without its qualifier.
 */
export function shortNames(text: string): string[] {
  const names: string[] = [];
  const add = (name: string | undefined): void => {
    if (name && name !== text && !names.includes(name)) names.push(name);
  };
  const unnumbered = text.slice(0, LONGEST_NAME).replace(NUMBERING, '');
  add(unnumbered);
  const subtitleAt = unnumbered.search(SUBTITLE);
  const lead = subtitleAt > 0 ? unnumbered.slice(0, subtitleAt) : unnumbered;
  add(lead);
  const declared = DECLARED.exec(lead);
  const name = declared?.[1] ?? declared?.[2] ?? '';
  add(name);
  add(name.slice(Math.max(name.lastIndexOf('.'), name.lastIndexOf(':')) + 1));
  return names;
}

/** Where a signature's parameters start. They are about the entry no more than its text is. */
export function parametersAt(heading: string): number {
  const at = heading.search(/[\w>\]]\(/);
  return at < 0 ? heading.length : at + 1;
}
