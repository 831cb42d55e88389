// Decides what to relight. The GPU flood and its CPU twin both carry out its plans.
//
// The window is the caller's bounds plus a halo, with walls beyond. Light from outside it dies before it reaches the
// bounds, and sunlight is measured through the whole world, so the bounds hold what an unbounded solve would give.
import {
  boxBetween,
  boxContains,
  boxEnd,
  boxVolume,
  checkBox,
  describeBox,
  growBox,
  intersectBoxes,
  NOWHERE,
  subtractBox,
  type Box,
} from '../core/box.js';
import { checkCell } from '../core/checks.js';
import { FulgurError } from '../core/errors.js';
import type { Vec3 } from '../core/vector.js';
import type { Block } from '../world/block.js';
import { ColumnHeights, columnsOf, type FallStop } from '../world/column-heights.js';
import { SlidingWatcher } from '../world/sliding-watcher.js';
import type { WorldView } from '../world/voxel-world.js';
import { checkWindowOptions, WINDOW_FIELDS, type WorldWindow } from '../world/window-options.js';
import { BatchBuilder, type BrickWork, type SlotLimit } from './batches.js';
import { BrickTable } from './brick-table.js';
import { BRICK_SIDE, HALO } from './layout.js';

/** The most cells in a lit window, halo included. */
const MAX_WINDOW_CELLS = 2 ** 28;

export interface FloodOptions extends WorldWindow {
  /** The most working memory to hold on the GPU, which is taken by need: from 5 to 116 MiB. Default: the most, or 96 MiB past 2²⁶ cells. Less means more batches. */
  readonly scratchBytes?: number;
}

export interface FloodPlan extends BrickWork {
  /** Boxes within the bounds where the light may have changed. */
  readonly changed: Box[];
  /** Boxes over the columns whose sun height changed. */
  readonly sunChanged: Box[];
}

export function stopsSun(block: Block): FallStop {
  if (block.opacity > 0 || block.closedFaces.includes('+y')) return 'top';
  return block.closedFaces.includes('-y') ? 'bottom' : undefined;
}

export function checkFloodOptions(options: FloodOptions): FloodOptions {
  const { world, bounds } = checkWindowOptions(options, { ...WINDOW_FIELDS, scratchBytes: 'number' });
  const cells = boxVolume(growBox(bounds, HALO));
  if (cells <= MAX_WINDOW_CELLS) return { world, bounds };
  throw new FulgurError(
    'limit-exceeded',
    `bounds is ${describeBox(bounds)}, ${cells} cells with its halo of ${HALO}, but a window holds at most ${MAX_WINDOW_CELLS}.`,
  );
}

export class FloodPlanner {
  /** Where the next plan lights. */
  bounds: Box;
  /** The bounds and halo of the last plan. */
  window: Box;
  readonly sun: ColumnHeights;
  readonly table: BrickTable;
  readonly #builder: BatchBuilder;
  readonly #watcher: SlidingWatcher;
  /** The window of the last plan, which is nowhere before the first. */
  #before = NOWHERE;
  #relightAll = true;

  constructor({ world, bounds }: { world: WorldView; bounds: Box }) {
    this.bounds = bounds;
    this.window = growBox(bounds, HALO);
    this.sun = new ColumnHeights(world, this.window.size[0], this.window.size[2], stopsSun);
    this.table = new BrickTable(world, this.sun, this.window);
    this.#builder = new BatchBuilder(this.table);
    this.#watcher = new SlidingWatcher(world);
  }

  moveTo(origin: Vec3): void {
    this.bounds = checkBox('bounds', { origin: checkCell('origin', origin), size: this.bounds.size });
  }

  invalidate(): void {
    this.#relightAll = true;
  }

  /** Checks that a caller's box lies in what the last plan lit, and returns a copy of it. */
  checkLit(box: Box): Box {
    const [checked, lit] = [checkBox('box', box), growBox(this.window, -HALO)];
    if (boxContains(lit, checked)) return checked;
    throw new FulgurError(
      'invalid-argument',
      `box is ${describeBox(checked)}, but must lie in the lit bounds, ${describeBox(lit)}.`,
    );
  }

  /** The work that brings the light up to date, or undefined if it is. */
  plan(mostSlotsFor: SlotLimit): FloodPlan | undefined {
    const window = growBox(this.bounds, HALO);
    // A brick is read whole as it enters, so edits count from as far out as one can reach.
    const { edits } = this.#watcher.take(columnsOf(growBox(window, BRICK_SIDE)));
    const before = this.#before;
    const moved = !boxContains(before, window);
    if (edits.length === 0 && !moved && !this.#relightAll) return undefined;

    const stale = moved ? this.#slideTo(window, before) : [];
    const editedInside = edits.flatMap((edit) => intersectBoxes(edit, window) ?? []);
    this.table.scan(edits);
    const { entered, moved: sunMoves } = this.sun.slideTo(window);
    for (const cause of [...editedInside, ...sunMoves]) {
      if (intersectBoxes(cause, this.window)) stale.push(intersectBoxes(growBox(cause, HALO), this.window)!);
    }

    const sunChanged = [...entered, ...sunMoves];
    if (sunChanged.length > 0) this.table.forgetSun();
    const relit = this.#relightAll ? [this.window] : stale;
    const touched = this.table.bricksIn(relit);
    const altered = stale.length > 0 ? this.table.renew(touched) : touched;
    const bricks = moved || this.#relightAll ? touched : altered;
    this.#relightAll = false;
    const changed = relit.flatMap((box) => intersectBoxes(box, this.bounds) ?? []);
    return { ...this.#builder.build(bricks, this.window.origin, mostSlotsFor), changed, sunChanged };
  }

  /** Returns what must be relit. */
  #slideTo(window: Box, before: Box): Box[] {
    this.#before = this.window = window;
    this.table.moveTo(window);

    // The old halo on the leading sides lacks the light of what has now entered.
    const complete = boxBetween(
      before.origin.map((start, axis) => (window.origin[axis] < start ? start + HALO : start)),
      boxEnd(before).map((end, axis) => (window.origin[axis] > before.origin[axis] ? end - HALO : end)),
    );
    return subtractBox(window, complete);
  }
}
