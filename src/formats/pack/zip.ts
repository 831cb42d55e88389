// A zip's directory. fflate's `unzipSync` walks it anew for each file, and a game's jar has 30,000 of which few are needed.
import { FulgurError } from '../../core/errors.js';
import { MAX_FOLDER_FILES } from '../folder.js';
import { checkLimit, damaged } from '../limits.js';
import { inflateExactly } from './inflate.js';

export interface StoredFile {
  /** Unpacked. */
  readonly size: number;
  read(): Uint8Array;
}

const [ENTRY, END, END_64_LOCATOR] = [0x02014b50, 0x06054b50, 0x07064b50];
const [STORED, DEFLATED] = [0, 8];
const END_BYTES = 22;
const MAX_COMMENT_BYTES = 0xffff;
/** In place of a number that the Zip64 field holds. */
const ELSEWHERE = 0xffffffff;

class Archive {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  u16 = (at: number): number => this.#view.getUint16(at, true);
  u32 = (at: number): number => this.#view.getUint32(at, true);
  u64 = (at: number): number => Number(this.#view.getBigUint64(at, true));

  /** The place of the directory's first entry, if this is a zip. */
  findDirectory(): number | undefined {
    const last = this.#bytes.length - END_BYTES;
    for (let end = last; end >= Math.max(last - MAX_COMMENT_BYTES, 0); end--) {
      if (this.u32(end) !== END) continue;
      const is64 = end >= 20 && this.u32(end - 20) === END_64_LOCATOR;
      return is64 ? this.u64(this.u64(end - 12) + 48) : this.u32(end + 16);
    }
    return undefined;
  }

  entryAt(at: number): { path: string; file: StoredFile; next: number } {
    const extras = at + 46 + this.u16(at + 28);
    const comment = extras + this.u16(at + 30);
    const path = new TextDecoder().decode(this.#bytes.subarray(at + 46, extras));
    let wide = extras;
    while (wide < comment && this.u16(wide) !== 1) wide += 4 + this.u16(wide + 2);
    const numbers = [24, 20, 42].map((field) => this.u32(at + field));
    for (let field = 0, used = 0; field < numbers.length; field++)
      if (numbers[field] === ELSEWHERE && wide < comment) numbers[field] = this.u64(wide + 4 + 8 * used++);
    const [size, packedSize, header] = numbers;
    const start = header + 30 + this.u16(header + 26) + this.u16(header + 28);
    const [isEncrypted, method] = [this.u16(at + 8) & 1, this.u16(at + 10)];
    const read = (): Uint8Array => {
      if (isEncrypted || (method !== STORED && method !== DEFLATED))
        throw new FulgurError('unsupported-format', `${path} is encrypted, or compressed by other means than deflate.`);
      const data = this.#bytes.subarray(start, start + packedSize);
      return method === STORED ? data.subarray(0, size) : inflateExactly(path, data, size);
    };
    return { path, file: { size, read }, next: comment + this.u16(at + 32) };
  }
}

/** Nothing is inflated until a file is read. */
export function listZip(what: string, bytes: Uint8Array): [path: string, file: StoredFile][] {
  const archive = new Archive(bytes);
  const files: [string, StoredFile][] = [];
  try {
    let at = archive.findDirectory();
    if (at === undefined && bytes[0] === 0x50 && bytes[1] === 0x4b) throw damaged(what, 'its directory is missing');
    if (at === undefined) throw new FulgurError('unsupported-format', `${what} is not a zip or a jar.`);
    while (archive.u32(at) === ENTRY) {
      const { path, file, next } = archive.entryAt(at);
      checkLimit('or more files', files.push([path, file]), MAX_FOLDER_FILES, what);
      at = next;
    }
  } catch (cause) {
    throw cause instanceof RangeError ? damaged(what, 'its directory points past its end', cause) : cause;
  }
  return files;
}
