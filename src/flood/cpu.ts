import { BRICK_WORDS } from '../../wgsl/flood/bricks.wgsl';
import { boxVolume, copyBox, describeBox, intersectBoxes, joinBoxes, splitBox, type Box } from '../core/box.js';
import { checkCell } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { modulo } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { chunkKey } from '../world/chunk.js';
import { extendTable } from '../world/id-table.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { BrickCells } from './cpu-brick.js';
import { BatchSolver } from './cpu-kernels.js';
import { fillBrick, fillUnlit } from './cpu-unpack.js';
import { RECORD_LENGTH, BRICK_SIZE, packBlockLight, TEXEL_OPEN_SKY } from './layout.js';
import { checkFloodOptions, FloodPlanner, type FloodOptions } from './planner.js';

export interface FloodUpdate {
  /** The bounds and their halo. */
  readonly window: Box;
  /** None wraps round. Their texels are indexed `y + sy * (x + sx * z)`. */
  readonly pieces: readonly { readonly box: Box; readonly texels: Uint32Array<ArrayBuffer> }[];
}

/** The twin of `FloodLight`: the same light with no GPU. Every query first takes in the world's latest edits. */
export class CpuFloodLight {
  /** @internal */
  readonly world: VoxelWorld;
  readonly #planner: FloodPlanner;
  readonly #texels: Int32Array;
  /** By chunk: the cells whose texels have been written since `takeWritten`. */
  readonly #written = new Map<string, Box>();
  #traits = new Int32Array(0);
  #costs = new Int32Array(0);

  constructor(options: FloodOptions) {
    const checked = checkFloodOptions(options);
    this.world = checked.world;
    // One batch, however large: its working memory is 3 to 6 bytes a cell.
    this.#planner = new FloodPlanner(checked, Infinity);
    this.#texels = new Int32Array(boxVolume(this.#planner.window));
  }

  get bounds(): Box {
    return copyBox(this.#planner.bounds);
  }

  /** Slides the bounds to a new origin. */
  moveTo(origin: Vec3): void {
    this.#planner.moveTo(origin);
  }

  /** Makes the next update relight everything. */
  invalidate(): void {
    this.#planner.invalidate();
  }

  /** Relights what changed, and returns the boxes outside which no light did. */
  update(): readonly Box[] {
    const [before, plan] = [this.#planner.window, this.#planner.plan()];
    if (!plan) return [];
    const { palette } = this.world;
    this.#traits = extendTable(this.#traits, palette, (block) => packBlockLight(block)[0]);
    this.#costs = extendTable(this.#costs, palette, (block) => packBlockLight(block)[1]);
    const { sun, window } = this.#planner;
    const inputs = {
      world: this.world,
      sun,
      window,
      records: plan.records,
      traits: this.#traits,
      costs: this.#costs,
      texels: this.#texels,
    };
    for (let record = 0; record < plan.fillCount; record++) {
      const texel = plan.records[record * RECORD_LENGTH + BRICK_WORDS.texel];
      fillBrick(this.#texels, new BrickCells(window, plan.records, record), texel);
    }
    for (let record = plan.fillCount; record < plan.fillCount + plan.unlitCount; record++)
      fillUnlit(this.#texels, new BrickCells(window, plan.records, record), this.world, this.#traits);
    for (const batch of plan.batches) new BatchSolver(inputs, batch).solve();
    for (let record = 0; record * RECORD_LENGTH < plan.records.length; record++) {
      const box = intersectBoxes(
        { origin: new BrickCells(window, plan.records, record).origin, size: BRICK_SIZE },
        window,
      );
      const key = box && chunkKey(box.origin);
      if (box && key) this.#written.set(key, joinBoxes(this.#written.get(key), box));
    }
    if (window !== before)
      for (const [key, box] of this.#written) if (!intersectBoxes(box, window)) this.#written.delete(key);
    return plan.changed;
  }

  /** For a copy of the texels in a wrap-around texture: what has been written since the last call, the halo included. */
  takeWritten(): FloodUpdate {
    this.update();
    const { window } = this.#planner;
    const boxes = [...this.#written.values()].flatMap((box) => splitBox(intersectBoxes(box, window)!, window.size));
    this.#written.clear();
    const pieces = boxes.map((box) => {
      const [{ origin, size }, texels] = [box, new Uint32Array(boxVolume(box))];
      for (let column = 0; column < size[0] * size[2]; column++) {
        const start =
          this.#columnStart(origin[0] + (column % size[0]), origin[2] + Math.floor(column / size[0])) +
          modulo(origin[1], window.size[1]);
        texels.set(this.#texels.subarray(start, start + size[1]), column * size[1]);
      }
      return { box, texels };
    });
    return { window: copyBox(window), pieces };
  }

  /** The light of a cell within the bounds, as `sky << 12 | r << 8 | g << 4 | b`. */
  lightAt(cell: Vec3): number {
    const { origin, size } = this.#planner.bounds;
    if (checkCell('cell', cell).some((value, axis) => value < origin[axis] || value >= origin[axis] + size[axis])) {
      throw invalidArgument('cell', cell, `within the bounds, ${describeBox(this.bounds)}`);
    }
    return this.floodTexel(cell) & 0xffff;
  }

  /** A cell's whole texel, as a shader reads it: with its flags, and open sky outside the window. */
  floodTexel(cell: Vec3): number {
    this.update();
    const { origin, size } = this.#planner.window;
    if (cell.some((value, axis) => value < origin[axis] || value >= origin[axis] + size[axis])) return TEXEL_OPEN_SKY;
    return this.#texels[this.#columnStart(cell[0], cell[2]) + modulo(cell[1], size[1])];
  }

  /** The light of a box within the bounds, in block order. */
  read(box: Box = this.bounds): Uint16Array<ArrayBuffer> {
    this.update();
    const { origin, size } = this.#planner.checkLit(box);
    const levels = new Uint16Array(size[0] * size[1] * size[2]);
    const [texels, height] = [this.#texels, this.#planner.window.size[1]];
    const [firstY, layer] = [modulo(origin[1], height), size[0] * size[2]];
    for (let column = 0; column < layer; column++) {
      const start = this.#columnStart(origin[0] + (column % size[0]), origin[2] + Math.floor(column / size[0]));
      for (let y = firstY, index = column; index < levels.length; y++, index += layer) {
        levels[index] = texels[start + (y < height ? y : y - height)];
      }
    }
    return levels;
  }

  #columnStart(x: number, z: number): number {
    const { size } = this.#planner.window;
    return size[1] * (modulo(x, size[0]) + size[0] * modulo(z, size[2]));
  }
}
