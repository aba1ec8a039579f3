import type { Element, Role } from './element.ts';

const table = (lists: Partial<Record<Role, string>>): Map<string, Role> =>
  new Map(
    Object.entries(lists).flatMap(([role, names]) => names.split(/\s+/).map((name) => [name, role as Role] as const)),
  );

const BY_TAG = table({
  dropped: `script style noscript template iframe object svg canvas audio video nav footer button select textarea label
    dialog noframes annotation rt rp title search`,
  suspect: 'aside header',
  main: 'main',
  likely: 'article',
});

const BY_ARIA_ROLE = table({
  dropped: 'navigation contentinfo search menu menubar tablist toolbar dialog tooltip doc-backlink doc-noteref',
  suspect: 'banner complementary',
  contents: 'doc-toc',
  callout: 'note alert',
  main: 'main',
});

/** Whole class names and ids that generators use for one thing only. */
const BY_NAME = table({
  dropped: `navheader navfooter docnav nav-panel sphinxsidebar mobile-nav headerlink hash-link copiable-link anchorjs-link
    sr-only visually-hidden visuallyhidden screen-reader-text skip-link skip-to-content skipnav skip-nav
    linenos lineno linenodiv ln lnt line-numbers-wrapper line-numbers-rows rouge-gutter ttc footnote-reference footnote-ref
    footnote-backref fn-bracket viewcode-link srclink src-line-numbers out-of-band rightside sub-heading hideme test-arrow
    notable-traits boring blanket-implementations blanket-implementations-list synthetic-implementations
    synthetic-implementations-list rst-footer-buttons rst-versions prev-next-area md-source-file md-content__button
    theme-doc-toc-mobile theme-doc-toc-desktop theme-doc-version-banner theme-doc-version-badge theme-edit-this-page
    vpdocaside right-sidebar-container edit-link edit-this-page cookie-banner cookie-consent mw-editsection
    titlearea navrow1 navrow2 nav-path msearchselectwindow msearchresultswindow topnav bottomnav subnav top-nav sub-nav
    td-page-meta__lastmod feedback--title feedback--question feedback--response ingroups nosearch no-search robots-nocontent`,
  contents: `toc toctree-wrapper table-of-contents tableofcontents markdown-toc mini-toc section-toc shortcontents
    list-of-tables list-of-figures list-of-examples`,
  callout: 'note tip warning caution important admonition callout alert starlight-aside',
  text: 'doc-contents card-header card-footer',
  likely: `content main main-content maincontent main_content page-content post-content entry-content markdown-body
    bodycontent doc-content docs-content`,
});

const SUSPECT =
  /(^|[-_])(side-?bar|side-?nav|nav|navbar|navigation|menu|header|footer|masthead|banner|tagline|pager|pagination|related|share|social|toc|contents|copyright)($|[-_\d])|(nav|menu|footer|sidebar)$/;

const MAX_REMEMBERED = 20_000;
const rolesOfClasses = new Map<string, Role>();

function roleOfName(name: string): Role {
  return (
    BY_NAME.get(name) ??
    (/^bread-?crumbs?$|[-_]breadcrumbs?$/.test(name) ? 'breadcrumb' : SUSPECT.test(name) ? 'suspect' : 'text')
  );
}

const PRECEDENCE: Role[] = ['breadcrumb', 'dropped', 'contents', 'callout', 'likely', 'suspect', 'text'];

export function roleOfClass(className: string): Role {
  let role = rolesOfClasses.get(className);
  if (role === undefined) {
    const roles = className.toLowerCase().split(/\s+/).map(roleOfName);
    role = PRECEDENCE.find((candidate) => roles.includes(candidate)) as Role;
    if (rolesOfClasses.size === MAX_REMEMBERED) rolesOfClasses.clear();
    rolesOfClasses.set(className, role);
  }
  return role;
}

/** Whether the last thing in it is an accordion's button, or a heading that is one. */
function endsInQuestion({ children }: Element): boolean {
  const last = children.slice(-2).findLast((child) => typeof child !== 'string');
  const button = last?.level ? last.elements[0] : last;
  return button?.name === 'button' && button.role === 'text';
}

/** Whether an element that is mostly a control or a label of the site is text where it stands, and the reverse. */
function roleInPlace({ name, className, id }: Element, parent: Element): Role | undefined {
  // A code block's language label, and the heading of kramdown's table of contents.
  if (className === 'lang' && parent.className.includes('language-')) return 'dropped';
  if (id === 'table-of-contents' && className.includes('no_toc')) return 'dropped';
  if (name === 'footer') return parent.name === 'blockquote' || parent.name === 'figure' ? 'text' : undefined;
  if (name !== 'button' && name !== 'label') return undefined;
  const isQuestion =
    (parent.level > 0 && parent.textLength === 0 && name === 'button') || /accordion|collapsible|faq/.test(className);
  const before = parent.children.at(-1);
  const isQuoted = parent.name === 'p' && typeof before === 'string' && /\w\s$/.test(before.slice(-2));
  return isQuestion || isQuoted || parent.className.includes('tabbed-labels') ? 'text' : undefined;
}

/** Tabs and folded parts are hidden only until a reader opens them. */
function isHidden({ id, name }: Element, attributes: Map<string, string>, parent: Element): boolean {
  // A paragraph that is hidden from screen readers repeats a label for the eye.
  if (attributes.get('aria-hidden') === 'true' && name !== 'p') return attributes.get('role') !== 'tabpanel';
  const hidden = attributes.get('hidden');
  if (hidden === undefined && !/display:\s*none/i.test(attributes.get('style') ?? '')) return false;
  return hidden !== 'until-found' && !id && attributes.get('role') !== 'tabpanel' && !endsInQuestion(parent);
}

/** rustdoc repeats the first line of a trait's method for every type that has it. */
export const isInheritedMethod = (source: string): boolean => source.includes('>Read more</a>');

/** Sections and headings take their ids from their words, so `id="navigation"` says nothing about them. */
const NAMED_BY_ID = new Set(['div', 'table', 'td', 'ul', 'ol', 'p', 'form']);

export function roleOf(element: Element, parent: Element): Role {
  const { name, attributes, className, id } = element;
  if (name === 'body' || name === 'html') return 'text';
  const inPlace = roleInPlace(element, parent);
  if (inPlace) return inPlace;
  const byClass = className === '' ? 'text' : roleOfClass(className);
  if (byClass === 'breadcrumb' || (attributes && /^breadcrumb/i.test(attributes.get('aria-label') ?? '')))
    return 'breadcrumb';
  const stated = (attributes && BY_ARIA_ROLE.get(attributes.get('role') ?? '')) ?? BY_TAG.get(name);
  if (stated === 'main' || stated === 'dropped') return stated;
  if (attributes && isHidden(element, attributes, parent)) return 'dropped';
  if (element.level > 0)
    return byClass === 'dropped' || id.endsWith('c-implementations') || id === 'blanket-implementations'
      ? 'dropped'
      : 'text';
  // A table's header row is no page header.
  if (byClass === 'suspect' && (name === 'tr' || name === 'th' || name === 'thead')) return 'text';
  if (byClass !== 'text' && (byClass !== 'likely' || !stated))
    return element.block || byClass === 'dropped' ? byClass : 'text';
  if (stated) return stated;
  return id !== '' && NAMED_BY_ID.has(name) && !/\b(sect|chapter|refsect|refentry)/.test(className)
    ? roleOfName(id.toLowerCase())
    : 'text';
}
