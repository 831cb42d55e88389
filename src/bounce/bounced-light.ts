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
  type BouncedLightOptions,
  type BounceColors,
  type BounceState,
} from './options.js';
import { BouncePlanner } from './planner.js';
import { countRays } from './solve.js';
import { BounceSolver, createBouncePipelines, LANES } from './solver.js';
import { maxFacesOn } from './storage.js';

/** WGSL to put before your own: `bounceOnFace`, `bounceInAir` and their `BounceSample`. It declares no bindings. */
export const bounceSamplingWgsl: string = sampling.code;

/** The light of the sun, the sky and emissive blocks over many bounces, on every exposed face and in the air near it. */
export class BouncedLight {
  readonly #resources: Resources;
  readonly #planner: BouncePlanner;
  readonly #solver: BounceSolver;
  /** Replaces the state's colours by ones that are dear to work out. */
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
      const pipelines = await createBouncePipelines(device, LANES[isSoftware ? 'software' : 'hardware']);
      const cells = (grid ?? new Grid(resources, settings)).layer(TraceLayer);
      await cells.widen(BRICK_SIDE);
      const solver = new BounceSolver(resources, { pipelines, cells });
      return new BouncedLight(resources, new BouncePlanner(settings, maxFacesOn(device)), solver);
    });
  }

  private constructor(resources: Resources, planner: BouncePlanner, solver: BounceSolver) {
    this.#resources = resources;
    this.#planner = planner;
    this.#solver = solver;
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

  /** A field that is left out takes its default. Only a new direction of the sun costs any rays. */
  set(state: BounceState, /** @internal */ lateColors?: () => BounceColors): void {
    this.#resources.checkAlive();
    this.#planner.set(state);
    this.#lateColors = lateColors;
  }

  /** Slides the bounds to a new origin. */
  moveTo(origin: Vec3): void {
    this.#planner.moveTo(origin);
  }

  /** Records up to `raysPerFrame` rays, or nothing once it has settled. */
  encode(encoder: GPUCommandEncoder, timer?: PassTimer): void {
    this.#resources.checkAlive();
    checkEncoding(encoder, timer);
    recordOrUndo(this, () => {
      const plan = this.#planner.plan();
      if (plan) this.#solver.encode(encoder, this.#planner, plan, timer);
    });
  }

  /** Makes it start afresh, for when an encoder was never submitted. */
  invalidate(): void {
    this.#planner.invalidate();
  }

  /** Red, green and blue for each face as submitted, direct and bounced together. One that is not exposed is black. */
  async readFaces(faces: readonly BlockFace[]): Promise<Float32Array> {
    this.#resources.checkAlive();
    const [numbers, { colors }] = [numbersOf(faces, this.#planner), this];
    const words = new Uint32Array(await readBuffer(this.#resources.device, this.#solver.storage.byFace.faces));
    return totalsOf(words, numbers, colors);
  }

  /** The faces and sides of probes that there are, and the least number of rays that a solve of them all casts. */
  async readCounts(): Promise<{ faces: number; rays: number }> {
    this.#resources.checkAlive();
    const bricks = [...this.#planner.window.bricks.values()].map((brick) => ({ ...brick }));
    const words = new Uint32Array(await readBuffer(this.#resources.device, this.#solver.storage.byFace.faces));
    return countRays(bricks, words, this.#planner.raysPerFace);
  }

  /** GPU memory held. */
  get byteLength(): number {
    return this.#resources.byteLength;
  }

  destroy(): void {
    this.#resources.destroy();
  }
}
