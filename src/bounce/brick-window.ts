// Follows the world and the window, and holds the chunks around the viewer that fit the memory, for as long as there is time.
import {
  boxCentre,
  boxContains,
  boxEnd,
  boxVolume,
  forEachCell,
  growBox,
  intersectBoxes,
  isSameBox,
  NOWHERE,
  splitBox,
  squaredGapOf,
  tilesOf,
  type Box,
} from '../core/box.js';
import { distance, type Vec3 } from '../core/vector.js';
import type { Allowance } from '../grid/upload-queue.js';
import { isSolid, type Block } from '../world/block.js';
import { CHUNK_SIDE, CHUNK_SIZE, chunkKey } from '../world/chunk.js';
import { ColumnHeights, columnsOf, type FallStop } from '../world/column-heights.js';
import { hasFloor } from '../world/floor.js';
import { SlidingWatcher } from '../world/sliding-watcher.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { Brick } from './brick.js';
import { changeAtEdge, changeWithin, joinChanges, type Change } from './change.js';
import { HeldBricks } from './held-bricks.js';
import { BRICK_SIDE, BRICK_SIZE, mostBricks, windowOf, type BounceSettings } from './options.js';

/** However short the time, an edit of one block is taken in whole. */
const LEAST_RESCANS = 8;
/** In bricks. */
const SMALL_EDIT = 16;
/** In cells: how far the viewer goes before other chunks are held, and how much nearer one must be to take another's room. */
const ANCHOR_SLACK = 8;

const stopsDaylight = (block: Block): FallStop =>
  isSolid(block) || block.closedFaces.some((face) => face[1] === 'y') ? 'top' : undefined;

interface HeldChunk {
  /** Its part of the window. */
  box: Box;
  bricks: Brick[];
  /** From the anchor to its nearest point. */
  away: number;
  /** What has come into it since it was last whole. */
  entered?: Change;
}

const isWhole = ({ box: { size }, bricks }: HeldChunk): boolean =>
  bricks.length * BRICK_SIDE ** 3 === size[0] * size[1] * size[2];

export class BrickWindow {
  readonly held: HeldBricks;
  /** Over the window and one column more all round. */
  readonly heights: ColumnHeights;
  /** This and `changes` grow until their readers empty them. */
  readonly changedColumns: Box[] = [];
  readonly changes: Change[] = [];
  /** Whole bricks. */
  box = NOWHERE;
  /** Where the viewer was when the chunks were last ranked. */
  anchor: Vec3;
  /** As `Field` in wgsl/bounce/field.wgsl has them. */
  top = 0;
  hangsFree = false;
  readonly #world: VoxelWorld;
  readonly #watcher: SlidingWatcher;
  readonly #chunks = new Map<string, HeldChunk>();
  /** Those that are not whole, the nearest last. */
  #waiting: HeldChunk[] = [];
  #isFull = false;
  #hasViewer = false;
  /** Those of small edits are read ahead of the chunks that a game has loaded. */
  readonly #edited = { small: new Set<Brick>(), large: new Set<Brick>() };
  readonly #leaving: Brick[] = [];

  constructor(settings: BounceSettings, deviceFaces: number) {
    const { world, bounds } = settings;
    const [width, , depth] = mostBricks(bounds).map((bricks) => BRICK_SIDE * bricks + 2);
    this.heights = new ColumnHeights(world, width, depth, stopsDaylight);
    this.held = new HeldBricks(settings, this.heights, deviceFaces);
    this.anchor = boxCentre(bounds);
    this.#world = world;
    this.#watcher = new SlidingWatcher(world);
    this.held.prepare();
    this.follow(bounds);
  }

  get isScanned(): boolean {
    const { small, large } = this.#edited;
    return small.size + large.size + this.#leaving.length === 0 && (this.#isFull || this.#waiting.length === 0);
  }

  /** From the anchor to the nearest chunk that is not held whole. */
  get heldRadius(): number {
    return this.#waiting.at(-1)?.away ?? Infinity;
  }

  /** Whether chunks are left out for want of memory. */
  get isFull(): boolean {
    return this.#isFull;
  }

  /** Takes note of edits, and of where the bounds and the viewer are. It scans nothing. */
  follow(bounds: Box, focus?: Vec3): void {
    const box = windowOf(bounds);
    const hasMoved = !isSameBox(box, this.box);
    this.#hasViewer ||= focus !== undefined;
    const viewer = this.#hasViewer ? (focus ?? this.anchor) : boxCentre(box);
    const hasWalked = distance(viewer, this.anchor) > ANCHOR_SLACK;
    if (hasMoved) this.#moveTo(box);
    if (hasMoved || hasWalked) this.#rank(viewer);

    const around = growBox(box, 1);
    const { entered, moved } = this.heights.slideTo(around);
    this.changedColumns.push(...entered, ...moved);
    const { edits } = this.#watcher.take(columnsOf(around));
    for (const edit of edits) this.#takeEdit(edit, moved);
    // Their cells have come under a roof, or into the open.
    for (const columns of moved) this.#rescanWithin(growBox(columns, 1));
    if (hasMoved || edits.some((edit) => boxEnd(edit)[1] > box.origin[1] + this.top)) this.#measureTop();
    if (hasMoved || edits.some(({ origin }) => origin[1] < box.origin[1])) this.hangsFree = !hasFloor(this.#world, box);
  }

  /** The bricks of edits. Their new faces are in the index's `moves`. */
  scanEdits(hasTime: Allowance): void {
    const { held } = this;
    held.prepare();
    held.index.freeRetired();
    for (let count = 0; this.#leaving.length > 0 && (count < LEAST_RESCANS || hasTime()); count++)
      held.release(this.#leaving.pop()!, false);
    held.emitters.refit();
    const byChunk = new Map<string, Change>();
    for (const bricks of [this.#edited.small, this.#edited.large]) {
      const least = bricks === this.#edited.small ? LEAST_RESCANS : 1;
      if (!this.#rescan(bricks, least, hasTime, byChunk)) break;
    }
    this.changes.push(...byChunk.values());
  }

  /** Takes bricks out of a set, at least so many. Returns false if the room has run out. */
  #rescan(bricks: Set<Brick>, least: number, hasTime: Allowance, byChunk: Map<string, Change>): boolean {
    let count = 0;
    for (const brick of bricks) {
      if (count >= least && !hasTime()) break;
      const change = brick.isHeld ? this.held.rescan(brick) : undefined;
      if (change === false) {
        this.#evict(this.#farthest()!);
        return false;
      }
      count++;
      bricks.delete(brick);
      if (change) byChunk.set(chunkKey(brick.origin), joinChanges(byChunk.get(chunkKey(brick.origin)), change));
    }
    return true;
  }

  /** The bricks that are not held yet, the nearest first. */
  scanEntered(hasTime: Allowance): void {
    // An emitter that leaves may have the key of one that comes.
    if (this.#leaving.length > 0) return;
    let goesOn = true;
    while (goesOn && !this.#isFull && this.#waiting.length > 0) {
      const chunk = this.#waiting.at(-1)!;
      goesOn = this.#scanChunk(chunk, hasTime);
      if (!isWhole(chunk)) continue;
      this.#waiting.pop();
      if (chunk.entered) this.changes.push(chunk.entered);
      chunk.entered = undefined;
    }
  }

  /** Returns false once the time or the room has run out. */
  #scanChunk(chunk: HeldChunk, hasTime: Allowance): boolean {
    const [[left, bottom, back], [right, top, front]] = [chunk.box.origin, boxEnd(chunk.box)];
    for (let y = bottom; y < top; y += BRICK_SIDE) {
      for (let z = back; z < front; z += BRICK_SIDE) {
        for (let x = left; x < right; x += BRICK_SIDE) {
          if (this.held.at(x, y, z)) continue;
          const brick = this.held.add([x, y, z]);
          if (!brick) return this.#makeRoomFor(chunk);
          chunk.bricks.push(brick);
          if (brick.contents) chunk.entered = joinChanges(chunk.entered, changeAtEdge(brick, this.heights));
          if (!hasTime()) return false;
        }
      }
    }
    return true;
  }

  /** The room is free in the next frame. */
  #makeRoomFor(chunk: HeldChunk): false {
    const farthest = this.#farthest();
    if (farthest && farthest.away > chunk.away + ANCHOR_SLACK) this.#evict(farthest);
    else this.#isFull = true;
    return false;
  }

  /** Of those that hold any face. */
  #farthest(): HeldChunk | undefined {
    let farthest: HeldChunk | undefined;
    for (const chunk of this.#chunks.values())
      if (chunk.away > (farthest?.away ?? -1) && chunk.bricks.some(({ faceCount }) => faceCount > 0)) farthest = chunk;
    return farthest;
  }

  #evict(chunk: HeldChunk): void {
    for (const brick of chunk.bricks.splice(0)) {
      this.held.forget(brick);
      this.held.release(brick, true);
    }
    this.#listWaiting();
  }

  #takeEdit(edit: Box, moved: readonly Box[]): void {
    this.#rescanWithin(growBox(edit, 1));
    const within = intersectBoxes(edit, this.box);
    // What is not held has no faces to change, but casts its shadow.
    if (within && this.#isFull && !this.held.at(within.origin[0], within.origin[1], within.origin[2]))
      this.changes.push({ ...changeWithin(within), isEdit: false });
    if (boxContains(this.box, edit)) return;
    // Outside the window, blocks count as a roof over the rays that leave it.
    for (const columns of moved) {
      const shaded = intersectBoxes(columns, columnsOf(edit));
      const box = shaded && intersectBoxes(growBox(shaded, 1), this.box);
      if (box) this.changes.push(changeWithin(box, edit));
    }
  }

  #rescanWithin(cells: Box): void {
    const within = intersectBoxes(cells, this.box);
    if (!within) return;
    const bricks = tilesOf(within, BRICK_SIZE);
    const edited = boxVolume(bricks) <= SMALL_EDIT ? this.#edited.small : this.#edited.large;
    forEachCell(bricks, (x, y, z) => {
      const brick = this.held.at(BRICK_SIDE * x, BRICK_SIDE * y, BRICK_SIDE * z);
      if (brick) edited.add(brick);
    });
  }

  #measureTop(): void {
    const { origin } = this.box;
    this.top = BRICK_SIDE;
    for (const { box } of this.#chunks.values()) {
      const end = box.origin[1] + box.size[1] - origin[1];
      if (end > this.top && this.#world.chunkAt(box.origin[0], box.origin[1], box.origin[2]) !== 0) this.top = end;
    }
  }

  #moveTo(box: Box): void {
    for (const [key, chunk] of this.#chunks) {
      if (boxContains(box, chunk.box)) continue;
      this.#cut(chunk, box);
      if (!intersectBoxes(chunk.box, box)) this.#chunks.delete(key);
    }
    for (const part of splitBox(box, CHUNK_SIZE)) {
      const key = chunkKey(part.origin);
      const chunk = this.#chunks.get(key);
      if (chunk) chunk.box = part;
      else this.#chunks.set(key, { box: part, bricks: [], away: 0, entered: undefined });
    }
    this.box = box;
    this.held.layOut(box);
  }

  /** Lets go of what a chunk has outside the window. */
  #cut(chunk: HeldChunk, window: Box): void {
    let left: Change | undefined;
    const kept: Brick[] = [];
    for (const brick of chunk.bricks) {
      if (boxContains(window, brick)) {
        kept.push(brick);
        continue;
      }
      const isAtEdge = brick.squaredGapTo(window) < CHUNK_SIDE ** 2;
      if (brick.contents && isAtEdge) left = joinChanges(left, changeAtEdge(brick, this.heights));
      this.held.forget(brick);
      if (brick.contents) this.#leaving.push(brick);
    }
    chunk.bricks = kept;
    if (left) this.changes.push(left);
  }

  #rank(anchor: Vec3): void {
    this.anchor = anchor;
    for (const chunk of this.#chunks.values()) chunk.away = Math.sqrt(squaredGapOf(chunk.box, anchor));
    this.#isFull = false;
    this.#listWaiting();
  }

  #listWaiting(): void {
    this.#waiting = [...this.#chunks.values()].filter((chunk) => !isWhole(chunk)).sort((a, b) => b.away - a.away);
  }
}
