// A folder as a program hands it over, in Node or a browser.
import { invalidArgument } from '../core/errors.js';
import { checkLimit } from './limits.js';

export const MAX_FOLDER_FILES = 200_000;

export type Bytes = ArrayBuffer | ArrayBufferView;

/** A file that is read only if it is needed. A browser's `File` fits. */
export interface LazyFile {
  readonly size: number;
  arrayBuffer(): Promise<ArrayBuffer>;
}

/** Files by their paths, such as `region/r.0.0.mca`. */
export type Folder = ReadonlyMap<string, Bytes | LazyFile>;

export const isFolder = (input: unknown): input is Folder => input instanceof Map;
export const isBytes = (input: unknown): input is Bytes => ArrayBuffer.isView(input) || input instanceof ArrayBuffer;

export function toBytes(input: Bytes, name = 'bytes'): Uint8Array {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  throw invalidArgument(name, input, "a file's contents as a Uint8Array or an ArrayBuffer");
}

export const sizeOf = (file: Bytes | LazyFile): number => (isBytes(file) ? file.byteLength : file.size);
export const bytesOf = async (file: Bytes | LazyFile): Promise<Uint8Array> =>
  toBytes(isBytes(file) ? file : await file.arrayBuffer());

/** With forward slashes, and without what macOS adds to an archive or a foreign disk. */
export function tidyPaths<File>(files: Iterable<readonly [string, File]>): Map<string, File> {
  const tidied = Array.from(files, ([path, file]) => [path.replaceAll('\\', '/'), file] as const);
  return new Map(tidied.filter(([path]) => !/(^|\/)(__MACOSX\/|\._)/.test(path)));
}

export function checkFolder(name: string, folder: Folder): Folder {
  checkLimit('files', folder.size, MAX_FOLDER_FILES, 'The folder');
  for (const [path, file] of folder) {
    if (typeof path !== 'string') throw invalidArgument(`A key of ${name}`, path, 'a path');
    if (!isBytes(file) && !(file?.size >= 0 && typeof file.arrayBuffer === 'function'))
      throw invalidArgument(`${name}.get(${JSON.stringify(path)})`, file, 'bytes or a File');
  }
  return tidyPaths(folder);
}

/** The different paths that lie least deep. */
export function shallowest(paths: Iterable<string>): string[] {
  const depthOf = (path: string): number => path.split('/').length;
  const sorted = [...new Set(paths)].sort((a, b) => depthOf(a) - depthOf(b));
  return sorted.filter((path) => depthOf(path) === depthOf(sorted[0]));
}
