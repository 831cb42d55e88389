import { boxVolume, describeBox, type Box } from '../core/box.js';
import { checkCell } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { modulo } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { MAX_LEVEL } from '../world/block.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { Batch, BrickRange, RangePair } from './batches.js';
import { fillBrick, loadRim, packBrick, Scratch, spreadLevel, unpackBrick, type KernelInputs } from './cpu-kernels.js';
import { packBlockLight, TEXEL_OPEN_SKY } from './layout.js';
import { checkFloodOptions, FloodPlanner, type FloodOptions } from './planner.js';

/** About 45 MB of scratch memory at most. */
const MAX_SLOTS = 2048;

function forEachBrick({ firstRecord, firstSlot, count }: BrickRange, visit: (record: number, slot: number) => void): void {
  for (let index = 0; index < count; index++) visit(firstRecord + index, firstSlot + index);
}

function forEachOfPair(pair: RangePair, visit: (record: number, slot: number, hasBarriers: boolean) => void): void {
  pair.forEach((range, variant) => forEachBrick(range, (record, slot) => visit(record, slot, variant === 1)));
}

/** The twin of `FloodLight`: the same light with no GPU. Every query first takes in the world's latest edits. */
export class CpuFloodLight {
  readonly #world: VoxelWorld;
  readonly #planner: FloodPlanner;
  readonly #texels: Int32Array;
  #blockLights = new Int32Array(0);
  #scratch: Scratch | undefined;

  constructor(options: FloodOptions) {
    const checked = checkFloodOptions(options);
    this.#world = checked.world;
    this.#planner = new FloodPlanner(checked, MAX_SLOTS);
    this.#texels = new Int32Array(boxVolume(this.#planner.window));
  }

  get bounds(): Box {
    return this.#planner.bounds;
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
    const plan = this.#planner.plan();
    if (!plan) return [];
    const { palette } = this.#world;
    if (this.#blockLights.length < 2 * palette.length) this.#blockLights = Int32Array.from(palette.flatMap(packBlockLight));
    const { sun, window } = this.#planner;
    const inputs = { world: this.#world, sun, window, records: plan.records, blockLights: this.#blockLights, texels: this.#texels };
    for (let record = 0; record < plan.fillCount; record++) fillBrick(inputs, record);
    for (const batch of plan.batches) this.#solve(inputs, batch);
    return plan.changed;
  }

  /** The light of a cell within the bounds, as `sky << 12 | r << 8 | g << 4 | b`. */
  lightAt(cell: Vec3): number {
    const { origin, size } = this.bounds;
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
    return this.#texels[this.#rowStart(cell[1], cell[2]) + modulo(cell[0], size[0])];
  }

  /** The light of a box within the bounds, in block order. */
  read(box: Box = this.bounds): Uint16Array<ArrayBuffer> {
    this.update();
    const { origin, size } = this.#planner.checkLit(box);
    const levels = new Uint16Array(size[0] * size[1] * size[2]);
    const [texels, width] = [this.#texels, this.#planner.window.size[0]];
    const firstX = modulo(origin[0], width);
    for (let y = 0, index = 0; y < size[1]; y++) {
      for (let z = 0; z < size[2]; z++) {
        const row = this.#rowStart(origin[1] + y, origin[2] + z);
        for (let x = firstX; x < firstX + size[0]; x++) levels[index++] = texels[row + (x < width ? x : x - width)];
      }
    }
    return levels;
  }

  #rowStart(y: number, z: number): number {
    const { size } = this.#planner.window;
    return size[0] * (modulo(z, size[2]) + size[2] * modulo(y, size[1]));
  }

  #solve(inputs: KernelInputs, { solved, core, rim, slotCount }: Batch): void {
    if (!this.#scratch || this.#scratch.slots < slotCount) this.#scratch = new Scratch(Math.min(2 * slotCount, MAX_SLOTS));
    const scratch = this.#scratch;
    forEachOfPair(solved, (record, slot) => packBrick(inputs, scratch, record, slot));
    forEachBrick(rim, (record, slot) => loadRim(inputs, scratch, record, slot));
    for (let level = MAX_LEVEL - 1; level >= 1; level--) {
      forEachOfPair(solved, (record, slot, hasBarriers) => spreadLevel(inputs, scratch, record, slot, level, hasBarriers));
    }
    forEachOfPair(core, (record, slot, hasBarriers) => unpackBrick(inputs, scratch, record, slot, hasBarriers));
  }
}
