export const SHORTCUT_LABEL = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘ K' : 'Ctrl K';

/** Ctrl-K or Cmd-K anywhere, or `/` where it is not being typed as text. */
export function isShortcut(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.isComposing || event.altKey) return false;
  if (event.ctrlKey || event.metaKey) {
    // A Cyrillic or Greek layout has no k, only the key in its place.
    return !event.shiftKey && (/^k$/i.test(event.key) || (event.code === 'KeyK' && event.key > '\x7f'));
  }
  const target = event.composedPath()[0] as HTMLElement;
  return event.key === '/' && !target.isContentEditable && !target.matches?.('input, textarea, select');
}
