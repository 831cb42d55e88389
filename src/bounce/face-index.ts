// Which face has which number: the words of wgsl/bounce/index.wgsl.
import { FACE_LIGHT_BYTES } from '../../wgsl/bounce/field.wgsl';
import { constants } from '../../wgsl/bounce/index.wgsl';
import { boxVolume, cellIndex, type Box } from '../core/box.js';
import { RangeAllocator } from '../core/range-allocator.js';
import { scale, subtract, type Vec3 } from '../core/vector.js';
import type { Brick } from './brick.js';
import { BRICK_SIDE, mostBricks } from './options.js';
import { PagedWords } from './paged-words.js';
import { KEY_WORDS, type BrickScan } from './scan.js';

const { BOUNCE_TABLE, BOUNCE_REACH, BOUNCE_RECORD_WORDS, BOUNCE_FIRST_FACE, BOUNCE_NO_FACE } = constants;
const TICK_WORD = 3;
/** A shader may not be given an infinite radius. */
const ENDLESS = 1e6;
/** On the GPU: its key, its `FaceLight` and its texels. */
export const FACE_BYTES = /* @__PURE__ */ (() =>
  4 * KEY_WORDS + FACE_LIGHT_BYTES + 16 * constants.BOUNCE_FACE_TEXELS)();

/** A brick's new faces, and for each the face whose light it takes over. */
export interface Move {
  readonly brick: Brick;
  readonly firstFace: number;
  readonly keys: Uint32Array<ArrayBuffer>;
  readonly sources: Uint32Array;
}

export class FaceIndex {
  readonly pages = new PagedWords();
  /** What the GPU has yet to be told. Its reader empties this. */
  readonly moves: Move[] = [];
  readonly #tableWords: number;
  readonly #records = new RangeAllocator();
  readonly #faces = new RangeAllocator();
  /** Faces that moves still read. */
  #retired: [first: number, count: number][] = [];
  #origin!: Vec3;
  /** In bricks. */
  #window!: Box;

  constructor(bounds: Box) {
    this.#tableWords = BOUNCE_TABLE + boxVolume({ ...bounds, size: mostBricks(bounds) });
    // The table takes the room of the first records.
    this.#records.allocate(Math.ceil(this.#tableWords / BOUNCE_RECORD_WORDS));
    this.pages.touch(0, this.#records.end * BOUNCE_RECORD_WORDS);
  }

  /** Every face's number is below this. */
  get faceEnd(): number {
    return this.#faces.end;
  }

  /** The count of encodes, and the ball in which light is shown. */
  writeHeader(tick: number, centre: Vec3, radius: number): void {
    this.pages.touch(0, BOUNCE_TABLE);
    this.pages.words[TICK_WORD] = tick;
    this.pages.floats.set([...subtract(centre, this.#origin), Math.min(radius, ENDLESS)], BOUNCE_REACH);
  }

  /** Writes the table afresh, for a window that holds these bricks. */
  layOut(window: Box, bricks: Iterable<Brick>): void {
    this.#origin = window.origin;
    this.#window = { origin: scale(window.origin, 1 / BRICK_SIDE), size: scale(window.size, 1 / BRICK_SIDE) };
    this.pages.touch(0, this.#tableWords);
    const { words } = this.pages;
    words.fill(0, BOUNCE_TABLE, this.#tableWords);
    words.set(window.origin, 0);
    words.set(this.#window.size, 4);
    for (const brick of bricks) words[this.#entryOf(brick)] = brick.record * BOUNCE_RECORD_WORDS;
  }

  /** Gives a brick new contents. If they do not fit below `mostFaces` it returns false, and changes nothing. */
  replace(brick: Brick, scan: BrickScan | undefined, mostFaces: number): boolean {
    const count = scan?.contents.names.length ?? 0;
    const firstFace = count > 0 ? this.#faces.allocate(count) : 0;
    if (firstFace + count > mostFaces) {
      this.#faces.free(firstFace, count);
      return false;
    }
    if (scan && count > 0)
      this.moves.push({ brick, firstFace, keys: scan.keys, sources: sourcesOf(scan.contents.names, brick) });
    const hadRecord = brick.record > 0;
    this.release(brick);
    brick.contents = scan?.contents;
    brick.firstFace = firstFace;
    if (scan && count > 0) {
      brick.record = this.#records.allocate(1);
      const start = brick.record * BOUNCE_RECORD_WORDS;
      this.pages.touch(start, BOUNCE_RECORD_WORDS);
      this.pages.words.set(scan.record, start);
      this.pages.words[start + BOUNCE_FIRST_FACE] = firstFace;
    }
    if (hadRecord || count > 0) {
      this.pages.touch(this.#entryOf(brick), 1);
      this.pages.words[this.#entryOf(brick)] = brick.record * BOUNCE_RECORD_WORDS;
    }
    return true;
  }

  /** Frees what a brick holds, and leaves the table as it is. */
  release(brick: Brick): void {
    if (brick.record > 0) {
      this.#records.free(brick.record, 1);
      this.#retired.push([brick.firstFace, brick.faceCount]);
    }
    brick.contents = undefined;
    brick.record = 0;
  }

  /** Once the moves so far have been planned. */
  freeRetired(): void {
    for (const [first, count] of this.#retired.splice(0)) this.#faces.free(first, count);
  }

  #entryOf({ origin }: Brick): number {
    return BOUNCE_TABLE + cellIndex(this.#window, origin[0] >> 3, origin[1] >> 3, origin[2] >> 3);
  }
}

function sourcesOf(names: Uint16Array, { contents, firstFace }: Brick): Uint32Array {
  const sources = new Uint32Array(names.length).fill(BOUNCE_NO_FACE);
  if (!contents) return sources;
  const before = contents.names;
  for (let face = 0, old = 0; face < names.length; face++) {
    while (old < before.length && before[old] < names[face]) old++;
    if (before[old] === names[face]) sources[face] = firstFace + old;
  }
  return sources;
}
