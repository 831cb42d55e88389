// The files of several packs as one tree, in which later packs override earlier ones.
import { checkArray, checkInteger } from '../../core/checks.js';
import { FulgurError, invalidArgument } from '../../core/errors.js';
import { bytesOf, checkFolder, isBytes, isFolder, shallowest, sizeOf, tidyPaths, toBytes } from '../folder.js';
import { checkLimit, MAX_FILE_BYTES } from '../limits.js';
import type { PackSource } from '../packs.js';
import { listZip, type StoredFile } from './zip.js';

const MAX_PACKS = 1024;
/** Of the files that bear on blocks. */
const MAX_PACK_BYTES = 2 ** 30;
const MAX_PACK_FILE_BYTES = 64 * 2 ** 20;

const ASSETS = /^((?:.*?\/)??)assets\/[^/]+\//;
/** From a pack's `assets` folder. Block models never use a texture of the user interface or the sky. */
const FOR_BLOCKS =
  /^[^/]+\/((blockstates|models)\/.+\.json|textures\/(?!(gui|font|environment|painting)\/).+\.png(\.mcmeta)?)$/;

export type AssetKind = 'blockstates' | 'models' | 'textures';

/** The path from `assets` of an id such as `block/stone` or `mod:block/stove`. */
export function pathOf(kind: AssetKind, id: string): string {
  const colon = id.indexOf(':');
  const namespace = colon > 0 ? id.slice(0, colon) : 'minecraft';
  return `${namespace}/${kind}/${id.slice(colon + 1)}.${kind === 'textures' ? 'png' : 'json'}`;
}

export class PackFiles {
  readonly #files: ReadonlyMap<string, StoredFile>;

  constructor(files: ReadonlyMap<string, StoredFile> = new Map()) {
    this.#files = files;
  }

  has(path: string): boolean {
    return this.#files.has(path);
  }

  read(path: string): Uint8Array {
    const file = this.#files.get(path);
    if (!file) throw new FulgurError('corrupt-file', `No pack has assets/${path.slice(0, 200)}.`);
    checkLimit('bytes', file.size, MAX_PACK_FILE_BYTES, path);
    return file.read();
  }

  /** The ids of one kind. */
  list(kind: 'blockstates' | 'models'): readonly string[] {
    const ids = [...this.#files.keys()].flatMap((path) => {
      const [namespace, folder, ...rest] = path.split('/');
      return folder === kind ? [`${namespace}:${rest.join('/').slice(0, -'.json'.length)}`] : [];
    });
    return Object.freeze(ids.sort());
  }
}

/** The files that bear on blocks, by their paths from `assets`. Any `assets` that lies deeper is an overlay's. */
function assetsOf<File>(
  what: string,
  files: ReadonlyMap<string, File>,
  sizeIn: (file: File) => number,
): [string, File][] {
  const roots = shallowest([...files.keys()].flatMap((path) => ASSETS.exec(path)?.[1] ?? []));
  if (roots.length !== 1) {
    const problem =
      roots.length > 1 ? `holds several packs, such as ${roots[0]} and ${roots[1]}` : 'has no assets folder';
    throw new FulgurError('unsupported-format', `${what} ${problem}, so it is not a resource pack of Java Edition.`);
  }
  const root = `${roots[0]}assets/`;
  const assets = [...files]
    .filter(([path]) => path.startsWith(root) && FOR_BLOCKS.test(path.slice(root.length)))
    .map(([path, file]): [string, File] => [path.slice(root.length), file]);
  const total = assets.reduce((sum, [, file]) => sum + sizeIn(file), 0);
  checkLimit('bytes when unpacked', total, MAX_PACK_BYTES, what);
  return assets;
}

async function openPack(source: PackSource, index: number): Promise<[string, StoredFile][]> {
  const [name, what] = [`packs[${index}]`, `Pack ${index + 1}`];
  if (isBytes(source)) {
    checkLimit('bytes', source.byteLength, MAX_FILE_BYTES, what);
    return assetsOf(what, tidyPaths(listZip(what, toBytes(source))), ({ size }) => size);
  }
  if (!isFolder(source)) throw invalidArgument(name, source, 'the bytes of a zip or a jar, or a Map of paths to files');
  const files: [string, StoredFile][] = [];
  for (const [path, file] of assetsOf(what, checkFolder(name, source), sizeOf)) {
    const bytes = await bytesOf(file);
    files.push([path, { size: bytes.length, read: () => bytes }]);
  }
  return files;
}

export async function openPacks(sources: readonly PackSource[]): Promise<PackFiles> {
  checkInteger('packs.length', checkArray('packs', sources).length, 0, MAX_PACKS);
  const files = new Map<string, StoredFile>();
  for (const [index, source] of sources.entries()) {
    const assets = await openPack(source, index);
    // An animation belongs to the picture beside it, not to one that overrides that.
    for (const [path] of assets) files.delete(`${path}.mcmeta`);
    for (const [path, file] of assets) files.set(path, file);
  }
  return new PackFiles(files);
}
