// The bricks that are held, and what follows from their blocks: faces in the index, emitters in the tree, and air.
import { boxCentre, growBox, type Box } from '../core/box.js';
import { clamp } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import type { ColumnHeights } from '../world/column-heights.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { airOfUniform, findAir, NO_AIR, openSharesOf } from './air.js';
import { Brick } from './brick.js';
import { changeBetween, type Change } from './change.js';
import { EmitterTree } from './emitter-tree.js';
import { FACE_BYTES, FaceIndex } from './face-index.js';
import { BRICK_SIDE, type BounceSettings } from './options.js';
import { countSheltered, readBrick, scanBrick } from './scan.js';
import { SurfaceTable } from './surfaces.js';

/** What a frame's work takes on the GPU, and what the index and the tree may yet grow by once the faces have filled the rest. */
const SPARE_BYTES = 3 * 2 ** 20;
const SPARE_SHARE = 0.02;
/** More than any one brick has. */
const LEAST_FACES = 4096;
/** Of the faces: what is kept free, so that an edit need not wait for a chunk to be let go. */
const EDIT_ROOM = { share: 1 / 8, most: 4096 };
const PADDED_CELLS = 1000;

/** No window is 256 bricks wide. */
const keyOf = (x: number, y: number, z: number): number =>
  ((x >> 3) & 255) | (((y >> 3) & 255) << 8) | (((z >> 3) & 255) << 16);

function isSame(a: Uint16Array | number, b: Uint16Array | number): boolean {
  if (typeof a !== 'object' || typeof b !== 'object') return a === b;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

export class HeldBricks {
  readonly index: FaceIndex;
  readonly emitters = new EmitterTree();
  /** Those that have any face. */
  readonly lit = new Set<Brick>();
  readonly #all = new Map<number, Brick>();
  readonly #surfaces = new SurfaceTable();
  readonly #world: VoxelWorld;
  readonly #heights: ColumnHeights;
  readonly #maxBytes: number;
  readonly #deviceFaces: number;

  constructor({ world, bounds, maxByteLength }: BounceSettings, heights: ColumnHeights, deviceFaces: number) {
    this.index = new FaceIndex(bounds);
    this.#world = world;
    this.#heights = heights;
    this.#maxBytes = maxByteLength;
    this.#deviceFaces = deviceFaces;
  }

  /** How many faces the memory holds, beside all else. */
  get mostFaces(): number {
    // The index is kept twice.
    const others = 2 * this.index.pages.words.byteLength + this.emitters.pages.words.byteLength;
    const bytes = (1 - SPARE_SHARE) * this.#maxBytes - SPARE_BYTES - others - this.#heights.heights.byteLength;
    return clamp(Math.floor(bytes / FACE_BYTES), LEAST_FACES, this.#deviceFaces);
  }

  /** The one that holds a cell, which lies in the window or just beside it. */
  at(x: number, y: number, z: number): Brick | undefined {
    return this.#all.get(keyOf(x, y, z));
  }

  beside({ origin }: Brick, side: number): Brick | undefined {
    const [axis, step] = [side >> 1, side & 1 ? BRICK_SIDE : -BRICK_SIDE];
    const [x, y, z] = origin;
    return this.at(axis === 0 ? x + step : x, axis === 1 ? y + step : y, axis === 2 ? z + step : z);
  }

  /** Whether something above a box keeps the sky from its middle. */
  isUnderRoof(box: Box): boolean {
    const [x, , z] = boxCentre(box).map(Math.floor);
    return this.#heights.at(x, z) > box.origin[1] + box.size[1];
  }

  /** Takes in new entries of the palette. */
  prepare(): void {
    this.#surfaces.update(this.#world);
  }

  /** Undefined if there is no room for it. */
  add(origin: Vec3): Brick | undefined {
    const brick = new Brick(origin);
    const { mostFaces } = this;
    const forEdits = Math.min(EDIT_ROOM.share * mostFaces, EDIT_ROOM.most);
    if (!this.#fill(brick, readBrick(this.#world, origin), mostFaces - forEdits)) return undefined;
    this.#all.set(keyOf(origin[0], origin[1], origin[2]), brick);
    return brick;
  }

  /** Reads a brick again. Returns what has changed in its own cells, or false if there is no room for its new faces. */
  rescan(brick: Brick): Change | undefined | false {
    const [before, ids] = [brick.ids!, readBrick(this.#world, brick.origin)];
    if (isSame(before, ids)) {
      this.#measureOpenness(brick);
      return undefined;
    }
    return this.#fill(brick, ids, this.mostFaces) && changeBetween(before, ids, brick.origin, this.#surfaces.blocks);
  }

  /** It is found no more, and keeps its room until it is released. */
  forget(brick: Brick): void {
    this.#all.delete(keyOf(brick.origin[0], brick.origin[1], brick.origin[2]));
    this.lit.delete(brick);
    brick.ids = undefined;
    brick.air = NO_AIR;
  }

  /** For one that has been forgotten. If it still lies in the window, its entry in the table is cleared too. */
  release(brick: Brick, isInWindow: boolean): void {
    for (const emitter of brick.contents?.emitters ?? []) this.emitters.remove(emitter);
    if (isInWindow) this.index.replace(brick, undefined, Infinity);
    else this.index.release(brick);
  }

  layOut(window: Box): void {
    this.index.layOut(window, this.lit);
  }

  #fill(brick: Brick, ids: Uint16Array | number, mostFaces: number): boolean {
    const { blocks } = this.#surfaces;
    const before = brick.contents;
    let padded = typeof ids === 'number' ? undefined : ids;
    if (typeof ids === 'number' && !blocks[ids].isPlain) padded = new Uint16Array(PADDED_CELLS).fill(ids);
    const scan = padded && scanBrick(padded, brick.origin, this.#surfaces);
    if ((scan || before) && !this.index.replace(brick, scan, mostFaces)) return false;
    for (const emitter of before?.emitters ?? []) this.emitters.remove(emitter);
    for (const emitter of scan?.contents.emitters ?? []) this.emitters.add(emitter);
    if (brick.faceCount > 0) this.lit.add(brick);
    else this.lit.delete(brick);
    brick.ids = ids;
    brick.air = padded ? findAir(padded, blocks) : airOfUniform(blocks[ids as number]);
    this.#measureOpenness(brick);
    return true;
  }

  #measureOpenness(brick: Brick): void {
    brick.openShares = openSharesOf(brick.air, brick.origin, this.#heights);
    const around = growBox(brick, 1);
    brick.isInOpen = brick.faceCount > 0 && this.#heights.spanUnder(around)[0] <= brick.origin[1] + BRICK_SIDE;
    if (brick.contents) brick.shelteredBefore = countSheltered(brick.contents, brick.origin, this.#heights);
    brick.hasOpening = brick.openShares.some((share) => share > 0 && share < 1);
  }
}
