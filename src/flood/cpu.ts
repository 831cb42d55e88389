import { BRICK_WORDS } from '../../wgsl/flood/bricks.wgsl';
import { boxVolume, copyBox, holdsCell, intersectBoxes, isSameBox, NOWHERE, splitBox, type Box } from '../core/box.js';
import { modulo } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { BoxLog } from '../world/box-log.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { BlockLights } from './block-lights.js';
import { BrickCells } from './cpu-brick.js';
import { EditRelighter, MOST_EDITS_APART, watchedAround } from './cpu-edits.js';
import { solveBatch } from './cpu-kernels.js';
import { checkCellIn, readPiece, SHADER_BITS, texelIndex, type FloodPiece, type FloodUpdate } from './cpu-texels.js';
import { fillBrick, fillUnlit } from './cpu-unpack.js';
import { RECORD_LENGTH, BRICK_SIZE, TEXEL_OPEN_SKY } from './layout.js';
import { LeftEdits } from './left-edits.js';
import { checkFloodOptions, FloodPlanner, type FloodOptions, type FloodPlan } from './planner.js';

/** More boxes than this would overlap too much, and are joined by chunk. */
const MOST_WRITTEN_APART = 16;

/**
 * The twin of `FloodLight`: the same light with no GPU. Every query first takes in the world's latest edits.
 *
 * @example
 * const light = new CpuFloodLight({ world, bounds: { origin: [0, 0, 0], size: [64, 64, 64] } });
 * world.setBlock([8, 20, 8], world.idOf('torch'));
 * const [sky, red, green, blue] = floodLevels(light.lightAt([9, 20, 8])); // Each from 0 to 15.
 */
export class CpuFloodLight {
  /** @internal */
  readonly world: VoxelWorld;
  readonly #planner: FloodPlanner;
  readonly #relighter: EditRelighter;
  readonly #blocks = new BlockLights();
  readonly #texels: Int32Array;
  readonly #edits = new BoxLog(NOWHERE, MOST_EDITS_APART);
  readonly #leftEdits: LeftEdits;
  /** The cells whose texels have been written since `takeWritten`. None are kept until it is first called. */
  #written: BoxLog | undefined;
  /** Whether there are bricks to solve even without an edit. */
  #needsPlan = true;

  constructor(options: FloodOptions) {
    const checked = checkFloodOptions(options);
    this.world = checked.world;
    this.world.tell(this.#edits);
    this.#leftEdits = new LeftEdits(this.world);
    this.#planner = new FloodPlanner({ world: this.#leftEdits, bounds: checked.bounds });
    this.#texels = new Int32Array(boxVolume(this.#planner.window));
    this.#relighter = new EditRelighter(this.world, this.#planner, this.#blocks, this.#texels);
  }

  get bounds(): Box {
    return copyBox(this.#planner.bounds);
  }

  /** Slides the bounds to a new origin. */
  moveTo(origin: Vec3): void {
    const before = this.#planner.bounds;
    this.#planner.moveTo(origin);
    this.#needsPlan ||= !isSameBox(before, this.#planner.bounds);
  }

  /** Makes the next update relight everything. */
  invalidate(): void {
    this.#planner.invalidate();
    this.#needsPlan = true;
  }

  /** Relights what changed, and returns the boxes outside which no light did. */
  update(): readonly Box[] {
    if (this.#edits.isEmpty && !this.#needsPlan) return [];
    this.#blocks.follow(this.world.palette);
    const edits = this.#edits.take();
    const written: Box[] = [];
    const relit = this.#needsPlan ? 0 : this.#relighter.relight(edits, written);
    const changed = this.#needsPlan || relit < edits.length ? this.#solveBricks(edits.slice(relit)) : [];
    for (let at = 0; at < written.length; at++) {
      this.#written?.record(written[at]);
      const inBounds = intersectBoxes(written[at], this.#planner.bounds);
      if (inBounds) changed.push(inBounds);
    }
    return changed;
  }

  /** For a copy of the texels in a wrap-around texture: what has been written since the last call, the halo included. */
  takeWritten(): FloodUpdate {
    const { window, boxes } = this.takeWrittenBoxes();
    return { window, pieces: boxes.flatMap((box) => splitBox(box, window.size)).map((box) => this.pieceOf(box)) };
  }

  /** @internal `takeWritten` without the texels. These boxes may wrap round. */
  takeWrittenBoxes(): { window: Box; boxes: Box[] } {
    this.update();
    const { window } = this.#planner;
    const boxes = this.#written?.take() ?? [window];
    this.#written ??= new BoxLog(window, MOST_WRITTEN_APART);
    return { window: copyBox(window), boxes };
  }

  /** @internal The texels of a box of the window that does not wrap round, as of the last update. */
  pieceOf(box: Box, texels?: Uint32Array<ArrayBuffer>): FloodPiece {
    return readPiece(this.#texels, this.#planner.window.size, box, texels);
  }

  /** The light of a cell within the bounds, as `sky << 12 | r << 8 | g << 4 | b`. */
  lightAt(cell: Vec3): number {
    return this.floodTexel(checkCellIn(this.#planner.bounds, cell)) & 0xffff;
  }

  /** A cell's whole texel, as a shader reads it: with its flags, and open sky outside the window. */
  floodTexel(cell: Vec3): number {
    this.update();
    const { window } = this.#planner;
    if (!holdsCell(window, cell)) return TEXEL_OPEN_SKY;
    return this.#texels[texelIndex(window.size, cell[0], cell[1], cell[2])] & SHADER_BITS;
  }

  /** The light of a box within the bounds, in block order. */
  read(box: Box = this.bounds): Uint16Array<ArrayBuffer> {
    this.update();
    const { origin, size } = this.#planner.checkLit(box);
    const levels = new Uint16Array(size[0] * size[1] * size[2]);
    const [texels, windowSize] = [this.#texels, this.#planner.window.size];
    const height = windowSize[1];
    const [firstY, layer] = [modulo(origin[1], height), size[0] * size[2]];
    for (let column = 0; column < layer; column++) {
      const start = texelIndex(windowSize, origin[0] + (column % size[0]), 0, origin[2] + Math.floor(column / size[0]));
      for (let y = firstY, index = column; index < levels.length; y++, index += layer) {
        levels[index] = texels[start + (y < height ? y : y - height)];
      }
    }
    return levels;
  }

  /** Returns the boxes outside which no light changed. */
  #solveBricks(edits: readonly Box[]): Box[] {
    this.#relighter.updateTable();
    this.#leftEdits.add(edits);
    // One batch, however large: its working memory is 3 to 6 bytes a cell.
    const plan = this.#planner.plan(() => Infinity);
    this.#edits.watch(watchedAround(this.#planner.window));
    this.#needsPlan = false;
    if (!plan) return [];
    this.#carryOut(plan);
    if (this.#written) this.#noteWritten(this.#written, plan);
    return plan.changed;
  }

  #carryOut({ records, fillCount, unlitCount, batches }: FloodPlan): void {
    const [{ world }, { sun, window }, blocks, texels] = [this, this.#planner, this.#blocks, this.#texels];
    for (let record = 0; record < fillCount; record++)
      fillBrick(texels, new BrickCells(window, records, record), records[record * RECORD_LENGTH + BRICK_WORDS.texel]);
    for (let record = fillCount; record < fillCount + unlitCount; record++)
      fillUnlit(texels, new BrickCells(window, records, record), world, blocks.traits);
    for (const batch of batches) solveBatch({ world, sunHeights: sun.heights, blocks, window, records, texels }, batch);
  }

  #noteWritten(written: BoxLog, { records, fillCount, unlitCount, batches }: FloodPlan): void {
    const { window } = this.#planner;
    // This forgets what the window has left.
    written.watch(window);
    for (const box of written.take()) written.record(box);
    // The rim comes last, and is only read.
    const count = batches.length > 0 ? batches[0].rim.firstRecord : fillCount + unlitCount;
    for (let record = 0; record < count; record++) {
      const { x, y, z } = new BrickCells(window, records, record);
      written.join({ origin: [x, y, z], size: BRICK_SIZE });
    }
  }
}
