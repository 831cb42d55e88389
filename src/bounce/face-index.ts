// Which face has which number: the words of wgsl/bounce/index.wgsl, and the bricks that they describe.
import { constants } from '../../wgsl/bounce/index.wgsl';
import { boxVolume, cellIndex, type Box } from '../core/box.js';
import { FulgurError } from '../core/errors.js';
import { RangeAllocator } from '../core/range-allocator.js';
import { scale, type Vec3 } from '../core/vector.js';
import { BRICK_SIDE, mostBricks } from './options.js';
import type { BrickContents } from './scan.js';

const { BOUNCE_TABLE, BOUNCE_RECORD_WORDS, BOUNCE_FIRST_FACE, BOUNCE_NO_FACE } = constants;
/** A row of the index's texture. */
export const ROW_WORDS = 4 * constants.BOUNCE_TEXTURE_WIDTH;
const TICK_WORD = 3;

export interface Brick {
  readonly origin: Vec3;
  /** Undefined while it is empty or not yet scanned, and once it has left the window. */
  contents?: BrickContents;
  isScanned: boolean;
  firstFace: number;
  /** Its own, or 0. */
  record: number;
  /** The world's revision for which it has the direct light of the sky and the lamps. */
  litFor?: number;
}

/** A brick's new faces, and for each the face whose light it takes over. */
export interface Move {
  readonly firstFace: number;
  readonly keys: Uint32Array<ArrayBuffer>;
  readonly sources: readonly number[];
}

export const faceCountOf = ({ contents }: Brick): number => contents?.names.length ?? 0;

export class FaceIndex {
  words: Uint32Array<ArrayBuffer>;
  /** Rows that changed since their reader last emptied this. */
  readonly changedRows = new Set<number>();
  readonly #maxFaces: number;
  readonly #records = new RangeAllocator();
  readonly #faces = new RangeAllocator();
  /** Faces that moves still read. */
  #retired: [first: number, count: number][] = [];
  #window!: Box;

  constructor(bounds: Box, maxFaces: number) {
    this.#maxFaces = maxFaces;
    const tableWords = BOUNCE_TABLE + boxVolume({ ...bounds, size: mostBricks(bounds) });
    const tableRecords = Math.ceil(tableWords / BOUNCE_RECORD_WORDS);
    // The table takes the room of the first records.
    this.#records.allocate(tableRecords);
    this.words = new Uint32Array(ROW_WORDS * Math.ceil((tableRecords * BOUNCE_RECORD_WORDS) / ROW_WORDS));
  }

  /** Every face's number is below this. */
  get faceEnd(): number {
    return this.#faces.end;
  }

  set tick(tick: number) {
    this.#write(TICK_WORD, tick);
  }

  /** Writes the table afresh, for a window that holds these bricks. */
  layOut(window: Box, bricks: Iterable<Brick>): void {
    this.#window = { origin: scale(window.origin, 1 / BRICK_SIDE), size: scale(window.size, 1 / BRICK_SIDE) };
    window.origin.forEach((start, axis) => this.#write(axis, start));
    this.#window.size.forEach((side, axis) => this.#write(4 + axis, side));
    for (const brick of bricks) this.#enter(brick);
  }

  /** Gives a brick new contents. If there is no room it throws, and changes nothing. */
  replace(brick: Brick, contents: BrickContents | undefined): Move | undefined {
    const count = contents?.names.length ?? 0;
    const firstFace = count > 0 ? this.#faces.allocate(count) : 0;
    if (this.#faces.end > this.#maxFaces) {
      this.#faces.free(firstFace, count);
      throw new FulgurError(
        'limit-exceeded',
        `The bounds hold more than the ${this.#maxFaces} faces that this device has room for.`,
      );
    }
    const move =
      contents && count > 0 ? { firstFace, keys: contents.keys, sources: sourcesOf(contents, brick) } : undefined;
    this.release(brick);
    Object.assign(brick, { contents, firstFace, isScanned: true, litFor: undefined });
    if (contents && count > 0) {
      brick.record = this.#records.allocate(1);
      this.#writeRecord(brick.record, contents.record);
      this.#write(brick.record * BOUNCE_RECORD_WORDS + BOUNCE_FIRST_FACE, firstFace);
    }
    this.#enter(brick);
    return move;
  }

  /** For a brick that leaves the window. */
  release(brick: Brick): void {
    if (brick.record > 0) {
      this.#records.free(brick.record, 1);
      this.#retired.push([brick.firstFace, faceCountOf(brick)]);
    }
    Object.assign(brick, { contents: undefined, record: 0 });
  }

  /** Once the moves so far have been planned. */
  freeRetired(): void {
    for (const [first, count] of this.#retired.splice(0)) this.#faces.free(first, count);
  }

  #enter({ origin, record }: Brick): void {
    const place = BOUNCE_TABLE + cellIndex(this.#window, origin[0] >> 3, origin[1] >> 3, origin[2] >> 3);
    this.#write(place, record * BOUNCE_RECORD_WORDS);
  }

  #write(at: number, word: number): void {
    this.words[at] = word;
    this.changedRows.add(Math.floor(at / ROW_WORDS));
  }

  #writeRecord(record: number, words: Uint32Array): void {
    const end = (record + 1) * BOUNCE_RECORD_WORDS;
    if (end > this.words.length) {
      const before = this.words;
      this.words = new Uint32Array(ROW_WORDS * Math.ceil((1.5 * end) / ROW_WORDS));
      this.words.set(before);
    }
    this.words.set(words, record * BOUNCE_RECORD_WORDS);
    this.changedRows.add(Math.floor((end - 1) / ROW_WORDS));
  }
}

function sourcesOf({ names }: BrickContents, { contents, firstFace }: Brick): number[] {
  const before = contents?.names ?? [];
  let at = 0;
  return Array.from(names, (name) => {
    while (before[at] < name) at++;
    return before[at] === name ? firstFace + at : BOUNCE_NO_FACE;
  });
}
