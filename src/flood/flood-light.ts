import { GRID_WINDOW_BYTES } from '../../wgsl/grid/window.wgsl';
import { boxVolume, cellIndex, copyBox, growBox, type Box } from '../core/box.js';
import { checkInteger } from '../core/checks.js';
import type { Vec3 } from '../core/vector.js';
import { checkEncoding } from '../gpu/call-checks.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { recordOrUndo } from '../gpu/recording.js';
import { buildCompatiblePart, type Resources } from '../gpu/resources.js';
import { Grid } from '../grid/grid.js';
import { checkVolumeFits, createVolume, packWindow, readVolume } from '../grid/volume.js';
import { BlockIds } from '../grid/block-ids.js';
import { HeightsTexture } from '../grid/height-map.js';
import { MAX_PALETTE_SIZE, type VoxelWorld } from '../world/voxel-world.js';
import { FIRST_FREE_SLOT, HALO, mostBricksAcross, packBlockLight } from './layout.js';
import { createFloodKernels, type FloodKernels } from './kernels.js';
import { checkFloodOptions, FloodPlanner, type FloodOptions } from './planner.js';
import { ScratchPool } from './scratch-pool.js';
import { slotBytes } from './scratch.js';
import { FloodSolver } from './solver.js';

const MAX_SCRATCH_BYTES = 116 * 2 ** 20;
/** A large window's tables grow too, and must fit with the scratch in 128 MiB. */
const LARGE_WINDOW = { cells: 2 ** 26, scratchBytes: 96 * 2 ** 20 };

/**
 * Sky light and coloured lamp light for a window of a world, kept current on the GPU.
 *
 * @example
 * const light = await FloodLight.create(device, { world, bounds: { origin: [0, 0, 0], size: [64, 64, 64] } });
 * world.setBlock([8, 20, 8], world.idOf('torch'));
 * const encoder = device.createCommandEncoder();
 * light.encode(encoder); // Once a frame, before the passes that sample light.texture.
 * device.queue.submit([encoder.finish()]);
 */
export class FloodLight {
  /** An `r32uint` volume. Sample it with the functions of `floodSamplingWgsl`. */
  readonly texture: GPUTexture;
  /** The `GridWindow` uniform that those functions take with the texture. */
  readonly windowBuffer: GPUBuffer;
  /** @internal */
  readonly resources: Resources;
  /** @internal */
  readonly world: VoxelWorld;
  readonly #planner: FloodPlanner;
  readonly #ids: BlockIds;
  readonly #sunHeights: HeightsTexture;
  readonly #blockLights: GPUBuffer;
  readonly #solver: FloodSolver;
  readonly #scratch: ScratchPool;
  #uploadedBlocks = 0;
  #lampLevels = 0;
  #changed: readonly Box[] = [];
  #window: Box;

  /** `grid` is the renderer's. A part that is created alone makes its own. */
  static async create(device: GPUDevice, options: FloodOptions, /** @internal */ grid?: Grid): Promise<FloodLight> {
    const checked = checkFloodOptions(options);
    const scratch = checkInteger(
      'scratchBytes',
      options.scratchBytes ??
        (boxVolume(checked.bounds) > LARGE_WINDOW.cells ? LARGE_WINDOW.scratchBytes : MAX_SCRATCH_BYTES),
      5 * 2 ** 20,
      MAX_SCRATCH_BYTES,
    );
    return buildCompatiblePart(device, 'FloodLight', async (resources) => {
      checkVolumeFits(device, checked.bounds, HALO);
      const kernels = await createFloodKernels(device);
      const ids = (grid ?? new Grid(resources, checked)).layer(BlockIds);
      await ids.widen(HALO);
      return resources.watchMemory(() => new FloodLight(resources, kernels, checked, scratch, ids));
    });
  }

  private constructor(
    resources: Resources,
    kernels: FloodKernels,
    options: FloodOptions,
    scratchBytes: number,
    ids: BlockIds,
  ) {
    this.resources = resources;
    this.world = options.world;
    this.#planner = new FloodPlanner(options);
    this.#window = this.#planner.window;
    this.#ids = ids;
    this.#sunHeights = new HeightsTexture(resources, this.#planner.sun);
    this.#blockLights = resources.storage('palette', MAX_PALETTE_SIZE * 8);
    this.windowBuffer = resources.uniform('window', GRID_WINDOW_BYTES);
    this.texture = createVolume(
      resources,
      'light',
      this.#planner.window.size,
      'r32uint',
      GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC,
    );
    const bricks = mostBricksAcross(this.#window.size);
    const windowSlots = FIRST_FREE_SLOT + bricks[0] * bricks[1] * bricks[2];
    this.#scratch = new ScratchPool(resources, Math.floor(scratchBytes / slotBytes()), windowSlots);
    this.#solver = new FloodSolver(resources, kernels, {
      window: this.windowBuffer,
      ids,
      sunHeights: this.#sunHeights.texture,
      blockLights: this.#blockLights,
      light: this.texture,
    });
  }

  /** The box that the next `encode` keeps lit. */
  get bounds(): Box {
    return copyBox(this.#planner.bounds);
  }

  /** What `windowBuffer` holds: the cells that `texture` covers as of the last `encode`, a halo included. */
  get window(): Box {
    return copyBox(this.#window);
  }

  /** The boxes, possibly overlapping, outside which the last `encode` changed no light. */
  get changed(): readonly Box[] {
    return this.#changed;
  }

  /** GPU memory held. It includes the scratch memory of recent work, which later encodes give back. */
  get byteLength(): number {
    return this.resources.byteLength;
  }

  /** Records the work for whatever changed. An idle frame records nothing. */
  encode(encoder: GPUCommandEncoder, timer?: PassTimer): void {
    this.resources.checkAlive();
    checkEncoding(encoder, timer);
    this.#scratch.age(encoder);
    const plan = this.#planner.plan((bricks) => this.#scratch.mostSlotsFor(bricks));
    this.#changed = plan?.changed ?? [];
    if (!plan) return;
    this.#uploadPalette();
    this.#window = this.#planner.window;
    this.resources.device.queue.writeBuffer(this.windowBuffer, 0, packWindow(this.#window));
    this.#ids.follow(this.#planner.bounds.origin);
    this.#sunHeights.upload(plan.sunChanged);
    if (plan.records.length === 0) return;
    recordOrUndo(this, () => {
      const slots = Math.max(...plan.batches.map(({ rim }) => rim.firstSlot + rim.count), 0);
      const scratch = this.#scratch.take(encoder, slots);
      const pass = encoder.beginComputePass(timedPass('flood', timer));
      this.#solver.record(pass, plan, scratch, this.#lampLevels);
      pass.end();
    });
  }

  /** Slides the bounds to a new origin. The next `encode` lights what entered. */
  moveTo(origin: Vec3): void {
    this.resources.checkAlive();
    this.#planner.moveTo(origin);
  }

  /** Makes the next `encode` relight everything, for when an encoder was never submitted. */
  invalidate(): void {
    this.#planner.invalidate();
  }

  /** The submitted light of a box within the bounds, as `sky << 12 | r << 8 | g << 4 | b` in block order. */
  async read(box: Box = growBox(this.#planner.window, -HALO)): Promise<Uint16Array<ArrayBuffer>> {
    this.resources.checkAlive();
    const checked = this.#planner.checkLit(box);
    const levels = new Uint16Array(boxVolume(checked));
    await readVolume(this.resources.device, this.texture, checked, ({ origin, size }, texels) => {
      for (let row = 0; row < size[1] * size[2]; row++) {
        const start = cellIndex(checked, origin[0], origin[1] + Math.floor(row / size[2]), origin[2] + (row % size[2]));
        // Storing in 16 bits drops the flags.
        levels.set(texels.subarray(row * size[0], (row + 1) * size[0]), start);
      }
    });
    return levels;
  }

  destroy(): void {
    this.resources.destroy();
  }

  #uploadPalette(): void {
    const added = this.world.palette.slice(this.#uploadedBlocks);
    if (added.length === 0) return;
    this.resources.device.queue.writeBuffer(
      this.#blockLights,
      8 * this.#uploadedBlocks,
      Uint32Array.from(added.flatMap(packBlockLight)),
    );
    this.#uploadedBlocks += added.length;
    for (const level of added.flatMap(({ emission }) => emission)) this.#lampLevels |= 1 << level;
  }
}
