/** Resolves a hit's URL against the page, not the Worker. Anything but a web address, such as `javascript:`, is no link. */
export function safeHref(url: string): string | undefined {
  const link = document.createElement('a');
  link.href = url;
  return url && /^https?:$/.test(link.protocol) ? link.href : undefined;
}
