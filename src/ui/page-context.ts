import { versionFolder } from '../format/version-folder.ts';

/** The page's language and docs version as `key:value` conditions. Attributes of the box override the page's own. */
export function pageScope(box: HTMLElement): string[] {
  if (box.hasAttribute('everywhere')) return [];
  const versions =
    box.getAttribute('version') ??
    document.querySelector<HTMLMetaElement>('meta[name="docsearch:version" i]')?.content ??
    versionFolder(location.pathname.split('/')).version;
  return [
    ...commaList(box.closest('[lang]')?.getAttribute('lang') ?? document.documentElement.lang).map(
      (tag) => `lang:${tag}`,
    ),
    ...commaList(versions).map((version) => `version:${version}`),
  ];
}

export const commaList = (list?: string | null): string[] =>
  (list ?? '')
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);

const systemDark = matchMedia('(prefers-color-scheme: dark)');
const pageRoots = (): HTMLElement[] => [document.body, document.documentElement];

/** Sites switch themes in many ways, but all end in light text on a dark page. An unpainted page follows the system. */
export function pageIsDark(): boolean {
  const styles = pageRoots().map((part) => getComputedStyle(part));
  if (styles.every((style) => style.backgroundColor === 'rgba(0, 0, 0, 0)' && style.colorScheme === 'normal')) {
    return systemDark.matches;
  }
  const { color } = styles[0];
  const [first, second] = (color.match(/[\d.]+/g) ?? []).map(Number);
  // Green stands in for lightness in rgb(); the other notations lead with it, out of 100 or 1.
  return (color.startsWith('rgb') ? second / 255 : first > 1 ? first / 100 : first) > 0.6;
}

export function onThemeChange(listener: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver(listener);
  systemDark.addEventListener('change', listener, { signal });
  for (const part of pageRoots()) {
    observer.observe(part, { attributes: true });
    // A page that fades between themes still has the old colours when its attribute changes.
    part.addEventListener('transitionend', ({ target }) => target === part && listener(), { signal });
  }
  signal.addEventListener('abort', () => observer.disconnect());
}
