const VERSION_FOLDER =
  /^(?:version-(.+)|v?\d{1,3}(?:\.(?:\d+|x))*(?:-(?:alpha|beta|rc)[.\d]*)?|v\d+|latest|stable|current|next|nightly|dev|devel|main|master)$/i;

/**
 * The first folder in a path's names that is named like a version, and the `version` that pages under it are filed by.
 * The indexer reads it from each page's route, and the search box from the address of the page that it is on.
 */
export function versionFolder(names: string[]): { at: number; version: string } {
  const at = names.slice(0, -1).findIndex((name) => VERSION_FOLDER.test(name));
  return { at, version: at < 0 ? '' : names[at].replace(/^version-/, '') };
}
