import sampling from '../../wgsl/bounce/sample.wgsl';
import type { Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import { isSoftwareAdapter } from '../gpu/adapter.js';
import { checkEncoding } from '../gpu/call-checks.js';
import type { PassTimer } from '../gpu/pass-timer.js';
import { readBuffer } from '../gpu/read-back.js';
import { recordOrUndo } from '../gpu/recording.js';
import { buildPart, checkDevice, type Resources } from '../gpu/resources.js';
import { TraceLayer } from '../grid/trace-layer.js';
import { Grid } from '../grid/grid.js';
import { checkVolumeFits } from '../grid/volume.js';
import { numbersOf, totalsOf, type BlockFace } from './face-values.js';
import {
  BRICK_SIDE,
  checkBounceOptions,
  checkState,
  type BouncedLightOptions,
  type BounceColors,
  type BounceSettings,
  type BounceState,
  type ShiningPoint,
} from './options.js';
import { BouncePlanner } from './planner.js';
import { PaceTimer, RayPace } from './ray-pace.js';
import { rehearse } from './rehearsal.js';
import { BounceSolver, createBouncePipelines, LANES } from './solver.js';
import { maxFacesOn } from './storage.js';

const LABEL = 'bounced light';

/** What the renderer adds to a state: colours that are dear to work out, and lights that it has checked. */
interface RendererState {
  readonly colors: () => BounceColors;
  readonly lights: readonly ShiningPoint[];
}

/** WGSL to put before your own: `bounceOnFace`, `bounceInAir` and their `BounceSample`. It declares no bindings. */
export const bounceSamplingWgsl: string = sampling.code;

/**
 * Global illumination from the sun, the sky and emissive blocks, on every exposed face and in the air near it.
 * Sample it with `bounceSamplingWgsl`. With a `Renderer`, choose `lighting: 'bounced'` instead.
 *
 * @example
 * const bounce = await BouncedLight.create(device, { world, bounds });
 * bounce.set({ sky: [0.2, 0.2, 0.3], sun: { direction: [1, 1, 0], color: [1, 1, 1] } });
 * bounce.encode(encoder); // In each frame. The light is final once `bounce.settled` is true.
 */
export class BouncedLight {
  readonly #resources: Resources;
  readonly #settings: BounceSettings;
  readonly #solver: BounceSolver;
  readonly #timer: PaceTimer | undefined;
  #planner: BouncePlanner;
  /** Whether the GPU has all the blocks that the last move has brought in. */
  #hasBlocks = true;
  #lateColors: (() => BounceColors) | undefined;

  static async create(
    device: GPUDevice,
    options: BouncedLightOptions,
    /** @internal */ grid?: Grid,
  ): Promise<BouncedLight> {
    const isSoftware = isSoftwareAdapter(checkDevice(device).adapterInfo);
    const settings = checkBounceOptions(options, isSoftware);
    return buildPart(device, 'BouncedLight', async (resources) => {
      checkVolumeFits(device, settings.bounds, BRICK_SIDE);
      const compiling = createBouncePipelines(device, LANES[isSoftware ? 'software' : 'hardware']);
      rehearse(settings);
      const pipelines = await compiling;
      const cells = (grid ?? new Grid(resources, settings)).layer(TraceLayer);
      await cells.widen(BRICK_SIDE);
      // Here, so that the first frame has only its own work.
      cells.follow(settings.bounds.origin);
      const solver = new BounceSolver(resources, { pipelines, cells, ownsGrid: !grid });
      return new BouncedLight(resources, settings, solver);
    });
  }

  private constructor(resources: Resources, settings: BounceSettings, solver: BounceSolver) {
    const [{ device }, { raysPerFrame, millisecondsPerFrame }] = [resources, settings];
    this.#resources = resources;
    this.#settings = settings;
    this.#solver = solver;
    this.#planner = new BouncePlanner(settings, maxFacesOn(device));
    if (millisecondsPerFrame < Infinity && device.features.has('timestamp-query'))
      this.#timer = new PaceTimer(resources, new RayPace(raysPerFrame, millisecondsPerFrame));
    solver.followRoofs(this.#planner);
  }

  get bounds(): Box {
    return this.#planner.bounds;
  }

  /** Whether what has been encoded is the final light for the world, the bounds and the sun as they are now. */
  get settled(): boolean {
    return this.#planner.settled;
  }

  /** From 0 to 1: how far it is from the last change to being settled. */
  get progress(): number {
    return this.#planner.progress;
  }

  /** How far from the viewer faces are held, in cells. `Infinity` while all of the bounds fit the memory. */
  get reach(): number {
    const { isFull, heldRadius } = this.#planner.window;
    return isFull ? heldRadius : Infinity;
  }

  /** @internal Whether any lamp is small enough to be traced for each pixel. */
  get hasSmallLamps(): boolean {
    return this.#planner.window.held.emitters.smallCount > 0;
  }

  /** The linear colours of the last `set`, by which a shader multiplies its samples. */
  get colors(): BounceColors {
    const { sky, sun } = this.#lateColors?.() ?? this.#planner.state;
    return { sky: [...sky], sun: [...sun] };
  }

  /** For `bounceSamplingWgsl`. An `encode` may replace it by a larger one. */
  get indexTexture(): GPUTexture {
    return this.#solver.storage.indexTexture;
  }

  /** For `bounceSamplingWgsl`. An `encode` may replace it by a larger one. */
  get lightTexture(): GPUTexture {
    return this.#solver.storage.byFace.lightOut;
  }

  /** A field that is left out takes its default. New colours cast no rays, but for lamps that were too faint to follow by day. */
  set(state: BounceState, /** @internal */ ofRenderer?: RendererState): void {
    this.#resources.checkAlive();
    this.#planner.state = { ...checkState(state), ...(ofRenderer && { lights: ofRenderer.lights }) };
    this.#lateColors = ofRenderer?.colors;
  }

  /** Slides the bounds to a new origin. */
  moveTo(origin: Vec3): void {
    this.#planner.moveTo(origin);
  }

  /** @internal For a still: the next encodes make one solve of everything, as fast as they may. */
  solveAfresh(): void {
    this.#planner.solveAfresh();
  }

  /** Records up to `raysPerFrame` rays, or nothing once it has settled. */
  encode(encoder: GPUCommandEncoder, timer?: PassTimer): void {
    this.#resources.checkAlive();
    checkEncoding(encoder, timer);
    recordOrUndo(this, () => {
      const hasTime = this.#planner.allowance();
      if (this.#planner.settled) return;
      // Blocks that are behind get time of their own, or a slow device would never catch up.
      this.#hasBlocks = this.#solver.followBlocks(this.#planner, this.#hasBlocks ? hasTime : this.#planner.allowance());
      if (!this.#hasBlocks) return;
      const pacer = this.#planner.isForStill ? undefined : this.#timer;
      const plan = this.#planner.plan(pacer?.pace.rays ?? this.#settings.raysPerFrame, hasTime);
      if (!plan) return;
      this.#solver.upload(this.#planner, plan);
      if (plan.steps.length === 0) return;
      const timestampWrites = pacer ? pacer.writesFor(LABEL, plan.rays, timer) : timer?.pass(LABEL);
      this.#solver.encode(encoder, plan, { label: LABEL, timestampWrites });
    });
  }

  /** Makes it start afresh, for when an encoder was never submitted. */
  invalidate(): void {
    const { bounds, state } = this.#planner;
    this.#planner = new BouncePlanner({ ...this.#settings, bounds }, maxFacesOn(this.#resources.device));
    this.#planner.state = state;
  }

  /** Red, green and blue for each face as submitted, direct and bounced together. One that is not exposed is black. */
  async readFaces(faces: readonly BlockFace[]): Promise<Float32Array> {
    this.#resources.checkAlive();
    const [numbers, { colors }] = [numbersOf(faces, this.#planner), this];
    const words = new Uint32Array(await readBuffer(this.#resources.device, this.#solver.storage.byFace.faces));
    return totalsOf(words, numbers, colors);
  }

  /** The faces and sides of probes that are held, and the rays that the GPU has cast in all that was submitted so far. */
  async readCounts(): Promise<{ faces: number; rays: number }> {
    this.#resources.checkAlive();
    const faces = [...this.#planner.window.held.lit].reduce((sum, { faceCount }) => sum + faceCount, 0);
    const [rays] = new BigUint64Array(await readBuffer(this.#resources.device, this.#solver.rayCount));
    return { faces, rays: Number(rays) };
  }

  /** GPU memory held. */
  get byteLength(): number {
    return this.#resources.byteLength;
  }

  destroy(): void {
    this.#resources.destroy();
  }
}
