// Takes small edits to the queues, one after another, for as long as that is less work than solving their bricks.
//
// The world already holds the later edits while an earlier one is relit. That is harmless: whatever light a cell that is
// yet to be relit holds or passes on lies within its reach, and is put right in its turn, by the queues or by the bricks.
import { boxVolume, growBox, type Box } from '../core/box.js';
import { modulo } from '../core/scalar.js';
import { BoxLog } from '../world/box-log.js';
import { CHUNK_LAYER, CHUNK_SIDE, chunkKey, indexInChunk } from '../world/chunk.js';
import { BOTTOMLESS, columnsOf } from '../world/column-heights.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { BlockLights } from './block-lights.js';
import { LightQueues, MOST_QUEUED } from './cpu-queues.js';
import { BRICK_SIDE, HALO } from './layout.js';
import type { FloodPlanner } from './planner.js';
import { WindowCells } from './window-cells.js';

/** More edits than this between two updates are joined by chunk. */
export const MOST_EDITS_APART = 4096;
/** A larger edit goes straight to the bricks. */
export const MOST_CELLS_IN_EDIT = 4096;
// Work is counted in queued cells.
/** What the bricks take for each cell of a whole window. */
const WORK_PER_WINDOW_CELL = 1 / 4;
/** What an edit takes before it queues anything. */
const WORK_PER_EDIT = 32;

/** Past this many, the edits that the brick table has yet to hear of are joined by chunk. */
const MOST_RELIT_APART = 32;

/** How much work the queues may do before the bricks take over. */
function allowanceFor(edits: readonly Box[], window: Box): number {
  if (edits.length === 1 && boxVolume(edits[0]) === 1) return MOST_QUEUED;
  if (edits.some((edit) => boxVolume(edit) > MOST_CELLS_IN_EDIT)) return 0;
  const chunks = new Set(edits.map((edit) => chunkKey(edit.origin)));
  return Math.min(chunks.size * MOST_QUEUED, boxVolume(window) * WORK_PER_WINDOW_CELL);
}

/** The columns in which an edit matters: a brick is read whole, so they reach past the window. */
export const watchedAround = (window: Box): Box => columnsOf(growBox(window, BRICK_SIDE));

export class EditRelighter {
  readonly #world: VoxelWorld;
  readonly #planner: FloodPlanner;
  readonly #blocks: BlockLights;
  readonly #queues: LightQueues;
  /** The edits that the brick table has not yet heard of. */
  readonly #relit: BoxLog;
  /** Pairs of a column and the sun's height in it before the present edit. */
  #oldHeights: number[] = [];

  constructor(world: VoxelWorld, planner: FloodPlanner, blocks: BlockLights, texels: Int32Array) {
    this.#world = world;
    this.#planner = planner;
    this.#blocks = blocks;
    this.#queues = new LightQueues(world, planner.sun, blocks, texels, new WindowCells(planner.window));
    this.#relit = new BoxLog(watchedAround(planner.window), MOST_RELIT_APART);
  }

  /** Relights the first of some edits, and returns how many. It adds the boxes in which texels changed to `written`. */
  relight(edits: readonly Box[], written: Box[]): number {
    const queues = this.#queues;
    const { window } = this.#planner;
    if (queues.cells.window !== window) {
      queues.cells = new WindowCells(window);
      this.#relit.watch(watchedAround(window));
    }
    let allowance = allowanceFor(edits, window);
    for (let at = 0; at < edits.length; at++) {
      if (allowance <= 0) return at;
      queues.begin(allowance);
      this.#seed(edits[at]);
      if (!queues.run()) {
        this.#rollBack();
        return at;
      }
      allowance -= queues.queued + WORK_PER_EDIT;
      const box = queues.commit();
      if (box) written.push(box);
      this.#relit.record(edits[at]);
    }
    return edits.length;
  }

  /** Tells the brick table what the queues have done. To be called before each plan. */
  updateTable(): void {
    if (this.#relit.isEmpty) return;
    const { table } = this.#planner;
    const edits = this.#relit.take();
    table.scan(edits);
    table.forgetSun();
    for (const brick of table.bricksIn(edits.map((edit) => columnsOf(growBox(edit, HALO))))) table.reset(brick);
  }

  #seed(edit: Box): void {
    const queues = this.#queues;
    const { origin, size } = this.#planner.window;
    const top = edit.origin[1] + edit.size[1] - 1;
    const endX = Math.min(edit.origin[0] + edit.size[0], origin[0] + size[0]);
    const endY = Math.min(top + 1, origin[1] + size[1]);
    const endZ = Math.min(edit.origin[2] + edit.size[2], origin[2] + size[2]);
    this.#oldHeights = [];
    for (let z = Math.max(edit.origin[2], origin[2]); z < endZ; z++) {
      for (let x = Math.max(edit.origin[0], origin[0]); x < endX; x++) {
        this.#seedSun(x, top, z);
        for (let y = Math.max(edit.origin[1], origin[1]); y < endY; y++) queues.seedBlock(queues.cells.cellAt(x, y, z));
      }
    }
  }

  /** Measures a column whose blocks have changed from `top` down, and seeds the stretch where the sun came or went. */
  #seedSun(x: number, top: number, z: number): void {
    const { sun, window } = this.#planner;
    const column = modulo(x, sun.width) + sun.width * modulo(z, sun.depth);
    const before = sun.heights[column];
    // The block that stops the sun lies at that height or just under it.
    if (top < before - 1) return;
    const after = this.#fallFrom(x, Math.max(top, before), z);
    if (after === before) return;
    this.#oldHeights.push(column, before);
    sun.heights[column] = after;
    const low = Math.max(Math.min(before, after), window.origin[1]);
    const high = Math.min(Math.max(before, after), window.origin[1] + window.size[1]);
    if (low < high) this.#queues.seedSun(this.#queues.cells.cellAt(x, low, z), high - low, after < before);
  }

  /** The lowest y that the sun reaches in a column which is clear above `top`. */
  #fallFrom(x: number, top: number, z: number): number {
    const stops = this.#blocks.sunStops;
    const atTop = stops[this.#world.idAt(x, top, z)];
    if (atTop >= 0) return top + atTop;
    for (const floor of this.#world.chunkFloorsAt(x, z)) {
      const chunk = this.#world.chunkAt(x, floor, z);
      const start = indexInChunk(x, 0, z);
      for (let layer = Math.min(top - floor, CHUNK_SIDE - 1); layer >= 0; layer--) {
        const stop = stops[typeof chunk === 'number' ? chunk : chunk[start + layer * CHUNK_LAYER]];
        if (stop >= 0) return floor + layer + stop;
      }
    }
    return BOTTOMLESS;
  }

  #rollBack(): void {
    const old = this.#oldHeights;
    for (let at = 0; at < old.length; at += 2) this.#planner.sun.heights[old[at]] = old[at + 1];
    this.#queues.rollBack();
  }
}
