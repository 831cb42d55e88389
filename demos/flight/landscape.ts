// The page's side of the land: the blocks that light and bodies meet, and the meshes that the renderer draws.
import { VoxelWorld, type Box, type MeshChanges, type MeshSource, type Vec3 } from 'fulgur';
import type { Courier } from './courier.js';
import type { Edit } from '../shell/walking/building.js';
import { palette } from './palette.js';
import { applyBlocks, applyTints, STEP, WORLD_FLOOR, WORLD_HEIGHT, type Delivery } from './streamer.js';

/** How far from the middle the player may stray. Over half a step, so that pacing across a border loads nothing. */
const SLACK = STEP / 2 + 4;

export class Landscape {
  readonly world = new VoxelWorld({ palette: palette() });
  bounds: Box;
  columnCount = 0;
  readonly #courier: Courier;
  readonly #meshes: MeshChanges = new Map();
  #undrawn: MeshChanges = new Map();
  #unsent: Edit[] = [];
  #wanted: Vec3 | undefined;
  #isStale = false;
  #catchingUp: Promise<void> | undefined;

  /** `side` is a multiple of two steps. */
  constructor(side: number, courier: Courier) {
    this.bounds = { origin: [0, WORLD_FLOOR, 0], size: [side, WORLD_HEIGHT, side] };
    this.#courier = courier;
  }

  /** The distance within which there is land all around the player. */
  get horizon(): number {
    return this.bounds.size[0] / 2 - SLACK;
  }

  /** Whether the worker owes something, or the renderer has yet to take it. */
  get isBusy(): boolean {
    return this.#catchingUp !== undefined || this.#undrawn.size > 0;
  }

  /** Whether a point is in, above or below the bounds. */
  covers(point: Vec3): boolean {
    const { origin, size } = this.bounds;
    const isWithin = (axis: number): boolean => point[axis] >= origin[axis] && point[axis] < origin[axis] + size[axis];
    return this.columnCount > 0 && isWithin(0) && isWithin(2);
  }

  /** Keeps the bounds around a point. They change once the land has arrived, and the promise then resolves. */
  follow(point: Vec3): Promise<void> {
    const [before, half] = [this.#wanted, this.bounds.size[0] / 2];
    const startOn = (axis: number): number =>
      before && Math.abs(point[axis] - half - before[axis]) <= SLACK
        ? before[axis]
        : STEP * Math.round(point[axis] / STEP) - half;
    this.#wanted = [startOn(0), WORLD_FLOOR, startOn(2)];
    return this.#wanted.join() === before?.join() ? (this.#catchingUp ?? Promise.resolve()) : this.#tellWorker();
  }

  /** Changes a cell of the bounds at once. Its mesh follows when the promise resolves. */
  setBlock(cell: Vec3, id: number): Promise<void> {
    this.world.setBlock(cell, id);
    this.#unsent.push({ cell, id });
    return this.#tellWorker();
  }

  /** For a new renderer, which has none of the meshes yet. */
  meshSource(): MeshSource {
    this.#undrawn = new Map(this.#meshes);
    return {
      update: () => {
        const changes = this.#undrawn;
        this.#undrawn = new Map();
        return changes;
      },
    };
  }

  #tellWorker(): Promise<void> {
    this.#isStale = true;
    return (this.#catchingUp ??= this.#catchUp());
  }

  /** One order at a time: whatever happens meanwhile goes into the next, so no backlog can build up. */
  async #catchUp(): Promise<void> {
    while (this.#isStale) {
      this.#isStale = false;
      const bounds = { origin: this.#wanted ?? this.bounds.origin, size: this.bounds.size };
      this.#receive(await this.#courier({ bounds, edits: this.#unsent.splice(0) }));
    }
    this.#catchingUp = undefined;
  }

  #receive(delivery: Delivery): void {
    applyBlocks(this.world, delivery);
    applyTints(this.world, delivery);
    for (const [key, mesh] of delivery.meshes) {
      this.#undrawn.set(key, mesh);
      if (mesh) this.#meshes.set(key, mesh);
      else this.#meshes.delete(key);
    }
    this.bounds = { origin: delivery.origin, size: this.bounds.size };
    this.columnCount += delivery.loaded.length - delivery.unloaded.length;
  }
}
