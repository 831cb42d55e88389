// Files and folders on the disk, as `readWorld` takes them.
import { statSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { invalidArgument } from '../core/errors.js';
import { MAX_FOLDER_FILES, type Folder, type LazyFile } from '../formats/folder.js';
import { checkLimit, MAX_FILE_BYTES } from '../formats/limits.js';

/** Deeper than any world or pack. */
const MAX_DEPTH = 24;

function lazyFile(path: string): LazyFile {
  return {
    get size() {
      return statSync(path).size;
    },
    arrayBuffer: async () => new Uint8Array(await readFile(path)).buffer,
  };
}

/** Lists a world's or a pack's folder, and reads nothing yet. Links within it are not followed. */
export async function openFolder(path: string): Promise<Folder> {
  if (typeof path !== 'string') throw invalidArgument('path', path, 'a string');
  const files = new Map<string, LazyFile>();
  let seen = 0;
  const walk = async (parts: readonly string[]): Promise<void> => {
    for (const entry of await readdir(join(path, ...parts), { withFileTypes: true })) {
      checkLimit('or more files', ++seen, MAX_FOLDER_FILES, path);
      const inner = [...parts, entry.name];
      if (entry.isFile()) files.set(inner.join('/'), lazyFile(join(path, ...inner)));
      else if (entry.isDirectory() && !entry.name.startsWith('.') && parts.length < MAX_DEPTH) await walk(inner);
    }
  };
  await walk([]);
  return files;
}

export async function openInput(path: string): Promise<Uint8Array | Folder> {
  const status = await stat(path);
  if (status.isDirectory()) return openFolder(path);
  checkLimit('bytes', status.size, MAX_FILE_BYTES, path);
  return readFile(path);
}
