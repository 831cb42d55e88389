// Keeps a worker's copy of the world current, with a frame's worth of blocks at a time.
import { boxVolume, forEachCell, growBox, isSameBox, joinBoxes, NOWHERE, tilesOf, type Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import { MOST_CELLS_IN_EDIT } from '../flood/cpu-edits.js';
import { HALO } from '../flood/layout.js';
import { BoxLog } from '../world/box-log.js';
import { CHUNK_CELLS, CHUNK_SIDE, CHUNK_SIZE, chunkKey, chunkOriginOf, wholeChunksOver } from '../world/chunk.js';
import { columnsOf } from '../world/column-heights.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { Delivery } from './flood-messages.js';

// What it takes to read and post ids, in units of one cell of a whole chunk, which is a plain copy.
const COST_PER_DELIVERY = 10 * CHUNK_CELLS;
const COST_PER_EDIT = 2048;
const COST_PER_EDITED_CELL = 8;

/** Past this many in one order, edits are joined by chunk. */
const MOST_EDITS_APART = 256;

export class BlockSender {
  readonly #world: VoxelWorld;
  readonly #edits = new BoxLog(NOWHERE, MOST_EDITS_APART);
  /** By column of chunks: the floors of those that the worker has, or is about to get. */
  #columns = new Map<string, { origin: Vec3; floors: Set<number> }>();
  #bounds = NOWHERE;
  #sentBlocks = 0;
  /** The rest of the present order. Its ids are read as they are sent, and what changes meanwhile goes in the next. */
  #unsent: { box: Box; isLeft?: boolean }[] = [];

  constructor(world: VoxelWorld) {
    this.#world = world;
    world.tell(this.#edits);
  }

  get isDone(): boolean {
    return this.#unsent.length === 0;
  }

  /** Lists what the worker lacks for lighting some bounds. Returns whether anything has changed. */
  startOrder(bounds: Box): boolean {
    const hasMoved = !isSameBox(bounds, this.#bounds);
    if (!hasMoved && this.#edits.isEmpty) return false;
    const large = new Map<string, Box>();
    for (const box of this.#edits.take()) {
      const origin = chunkOriginOf(box.origin);
      this.#columns.get(chunkKey(origin.with(1, 0)))!.floors.add(origin[1]);
      if (boxVolume(box) <= MOST_CELLS_IN_EDIT) this.#unsent.push({ box });
      else large.set(chunkKey(origin), joinBoxes(large.get(chunkKey(origin)), box));
    }
    for (const box of large.values()) this.#unsent.push({ box });
    if (hasMoved) this.#followColumns(bounds);
    return true;
  }

  /** The next share of the order, and the buffers that go with it. */
  deliver(): { delivery: Delivery; transfer: ArrayBuffer[] } {
    const edits: (readonly [Box, Uint16Array<ArrayBuffer> | number])[] = [];
    let cost = 0;
    for (const { box, isLeft } of this.#unsent) {
      if (cost >= COST_PER_DELIVERY) break;
      const ids = isLeft ? 0 : this.#idsIn(box);
      const cells = typeof ids === 'number' ? 0 : ids.length;
      cost += COST_PER_EDIT + (cells === CHUNK_CELLS ? cells : COST_PER_EDITED_CELL * cells);
      edits.push([box, ids]);
    }
    this.#unsent.splice(0, edits.length);
    const { palette } = this.#world;
    const newBlocks = palette
      .slice(this.#sentBlocks)
      .map(({ name, opacity, emission, filter, closedFaces }) => ({ name, opacity, emission, filter, closedFaces }));
    this.#sentBlocks = palette.length;
    const transfer = edits.flatMap(([, ids]) => (typeof ids === 'number' ? [] : ids.buffer));
    return { delivery: { newBlocks, edits }, transfer };
  }

  /** A large box goes with the ids of its whole chunk, which are quicker to copy. */
  #idsIn(box: Box): Uint16Array<ArrayBuffer> | number {
    const [x, y, z] = box.origin;
    const chunk = this.#world.chunkAt(x, y, z);
    if (typeof chunk === 'number') return chunk;
    if (boxVolume(box) === 1) return this.#world.idAt(x, y, z);
    return boxVolume(box) > MOST_CELLS_IN_EDIT ? chunk.slice() : this.#world.idsIn(box);
  }

  /** Whole columns, since a block at any height shades what is below it. */
  #followColumns(bounds: Box): void {
    const [before, window] = [this.#columns, growBox(bounds, HALO)];
    const tiles = tilesOf(window, CHUNK_SIZE);
    const send = (origin: Vec3, floors: Set<number>, isLeft: boolean): void => {
      for (const floor of floors)
        this.#unsent.push({ box: { origin: origin.with(1, floor), size: CHUNK_SIZE }, isLeft });
    };
    this.#columns = new Map();
    forEachCell({ origin: tiles.origin.with(1, 0), size: tiles.size.with(1, 1) }, (x, _, z) => {
      const origin = [x * CHUNK_SIDE, 0, z * CHUNK_SIDE];
      const key = chunkKey(origin);
      const known = before.get(key);
      const column = known ?? { origin, floors: new Set(this.#world.chunkFloorsAt(origin[0], origin[2])) };
      if (!known) send(origin, column.floors, false);
      this.#columns.set(key, column);
      before.delete(key);
    });
    for (const { origin, floors } of before.values()) send(origin, floors, true);
    this.#bounds = bounds;
    this.#edits.watch(columnsOf(wholeChunksOver(window)));
  }
}
