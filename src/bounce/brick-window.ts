// Keeps the bricks of a moving window scanned, a bounded number at a time, and knows what lies just outside it.
import { boxEnd, forEachCell, growBox, intersectBoxes, tilesOf, type Box } from '../core/box.js';
import { add, distance, subtract, type Vec3 } from '../core/vector.js';
import { isSolid, type Block } from '../world/block.js';
import { ColumnHeights, type FallStop } from '../world/column-heights.js';
import { hasFloor } from '../world/floor.js';
import { SlidingWatcher } from '../world/sliding-watcher.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { EmitterTree } from './emitter-tree.js';
import { FaceIndex, type Brick, type Move } from './face-index.js';
import { BRICK_SIDE, BRICK_SIZE, mostBricks, windowOf } from './options.js';
import { scanBrick } from './scan.js';
import { SurfaceTable } from './surfaces.js';

/** After the first update, which scans all. This many take some milliseconds. */
const SCANS_PER_UPDATE = 96;

const stopsDaylight = (block: Block): FallStop =>
  isSolid(block) || block.closedFaces.some((face) => face[1] === 'y') ? 'top' : undefined;

export interface WindowChanges {
  /** Bricks that an edit touched, and bricks that have come into the window. */
  readonly edited: Brick[];
  readonly entered: Brick[];
}

export class BrickWindow {
  readonly index: FaceIndex;
  /** Over the window and one column more all round. */
  readonly heights: ColumnHeights;
  readonly bricks = new Map<string, Brick>();
  /** What the GPU has yet to be told. Its reader empties these. */
  readonly moves: Move[] = [];
  readonly changedColumns: Box[] = [];
  /** Whole bricks. */
  box: Box;
  /** Rises whenever anything changes that light depends on. */
  revision = 0;
  /** As `Field` in wgsl/bounce/field.wgsl has them. */
  top = 0;
  hangsFree = false;
  readonly #surfaces = new SurfaceTable();
  readonly #world: VoxelWorld;
  readonly #watcher: SlidingWatcher;
  readonly #edited = new Set<Brick>();
  #entered = new Set<Brick>();
  #hasNewBricks = false;
  #tree: EmitterTree | undefined;

  constructor(world: VoxelWorld, bounds: Box, maxFaces: number) {
    const [width, , depth] = mostBricks(bounds).map((bricks) => BRICK_SIDE * bricks + 2);
    this.index = new FaceIndex(bounds, maxFaces);
    this.heights = new ColumnHeights(world, width, depth, stopsDaylight);
    this.box = windowOf(bounds);
    this.#world = world;
    this.#watcher = new SlidingWatcher(world);
  }

  get isScanned(): boolean {
    return this.revision > 0 && this.#edited.size + this.#entered.size === 0;
  }

  get emitters(): EmitterTree {
    if (this.#tree) return this.#tree;
    const placed = [...this.bricks.values()].flatMap(({ origin, contents }) => {
      const shift = contents?.emitters.length ? subtract(origin, this.box.origin) : origin;
      return (contents?.emitters ?? []).map((each) => ({
        ...each,
        low: add(each.low, shift),
        high: add(each.high, shift),
      }));
    });
    return (this.#tree = new EmitterTree(placed));
  }

  /** Takes note of edits and of where the bounds are, and scans nothing. */
  follow(bounds: Box): void {
    const box = windowOf(bounds);
    const hasMoved = this.revision === 0 || [box.origin, box.size].join() !== [this.box.origin, this.box.size].join();
    if (hasMoved) this.#moveTo(box);
    const around = growBox(box, 1);
    const { entered, moved } = this.heights.slideTo(around);
    this.changedColumns.push(...entered, ...moved);
    const near = this.#watcher.take(around).edits;
    for (const edit of near)
      forEachCell(
        tilesOf(intersectBoxes(growBox(edit, 1), box) ?? { ...box, size: [0, 0, 0] }, BRICK_SIZE),
        (...brick) => this.#edited.add(this.bricks.get(brick.join())!),
      );
    if (!hasMoved && near.length + moved.length === 0) return;
    if (hasMoved || near.some(({ origin }) => origin[1] < box.origin[1])) this.hangsFree = !hasFloor(this.#world, box);
    this.revision++;
  }

  /** Scans some of what has changed, near `focus` first. At the limit of faces it throws, and goes on from there next time. */
  scan(changes: WindowChanges, focus?: Vec3): void {
    if (this.isScanned) return;
    this.#surfaces.update(this.#world);
    this.index.freeRetired();
    let left = this.top === 0 ? Infinity : SCANS_PER_UPDATE;
    const away = ({ origin }: Brick): number => distance(origin, focus!);
    if (focus && this.#hasNewBricks) this.#entered = new Set([...this.#entered].toSorted((a, b) => away(a) - away(b)));
    this.#hasNewBricks = false;
    this.revision++;
    try {
      for (const [waiting, done] of [
        [this.#edited, changes.edited],
        [this.#entered, changes.entered],
      ] as const) {
        for (const brick of waiting) {
          if (left <= 0) return;
          left -= this.#rescan(brick) ? 1 : 0.25;
          done.push(brick);
          for (const set of [this.#edited, this.#entered]) set.delete(brick);
        }
      }
    } finally {
      this.#measureTop();
    }
  }

  #rescan(brick: Brick): boolean {
    const contents = this.#isAmidNothing(brick.origin)
      ? undefined
      : scanBrick(this.#world, brick.origin, this.#surfaces);
    if (contents?.emitters.length || brick.contents?.emitters.length) this.#tree = undefined;
    const move = this.index.replace(brick, contents);
    if (move) this.moves.push(move);
    return contents !== undefined;
  }

  #isAmidNothing([x, y, z]: Vec3): boolean {
    for (let corner = 0; corner < 8; corner++) {
      const [dx, dy, dz] = [1, 2, 4].map((bit) => (corner & bit ? BRICK_SIDE : -1));
      if (this.#world.chunkAt(x + dx, y + dy, z + dz) !== 0) return false;
    }
    return true;
  }

  #measureTop(): void {
    let top = this.box.origin[1] + BRICK_SIDE;
    for (const { origin, contents, isScanned } of this.bricks.values())
      if (!isScanned || contents) top = Math.max(top, origin[1] + BRICK_SIDE);
    this.top = top - this.box.origin[1];
  }

  #moveTo(box: Box): void {
    const end = boxEnd(box);
    for (const [key, brick] of this.bricks) {
      if (brick.origin.every((start, axis) => start >= box.origin[axis] && start < end[axis])) continue;
      this.index.release(brick);
      for (const set of [this.#edited, this.#entered]) set.delete(brick);
      this.bricks.delete(key);
    }
    forEachCell(tilesOf(box, BRICK_SIZE), (...place) => {
      if (this.bricks.has(place.join())) return;
      const brick = { origin: place.map((value) => value * BRICK_SIDE), isScanned: false, firstFace: 0, record: 0 };
      this.bricks.set(place.join(), brick);
      this.#entered.add(brick);
    });
    this.box = box;
    this.#hasNewBricks = true;
    this.#tree = undefined;
    this.index.layOut(box, this.bricks.values());
    if (this.top > 0) this.#measureTop();
  }
}
