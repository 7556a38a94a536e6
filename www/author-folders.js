// Lists the files in folders that have been dropped on the page.

/**
 * @param {(FileSystemEntry | File | null)[]} items
 * @returns {Promise<[string, File][]>} Each file, after its path.
 */
export async function filesIn(items) {
  return (await Promise.all(items.map(filesOf))).flat();
}

/**
 * @param {FileSystemEntry | File | null} item
 * @returns {Promise<[string, File][]>}
 */
async function filesOf(item) {
  if (!item) return [];
  if (item instanceof File) return [[item.name, item]];
  if (item.isFile) {
    const entry = /** @type {FileSystemFileEntry} */ (item);
    return [[item.fullPath.slice(1), await new Promise((resolve, reject) => entry.file(resolve, reject))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (item).createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  // Chromium gives at most 100 entries at a time.
  for (let more; (more = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length;)
    entries.push(...more);
  return filesIn(entries);
}
