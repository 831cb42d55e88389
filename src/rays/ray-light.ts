import sampling from '../../wgsl/rays/sample.wgsl';
import { copyBox, type Box } from '../core/box.js';
import { checkInteger } from '../core/checks.js';
import { fromHalf } from '../core/half.js';
import type { PointLight } from '../core/point-light.js';
import type { Vec3 } from '../core/vector.js';
import { checkEncoding } from '../gpu/call-checks.js';
import type { PassTimer } from '../gpu/pass-timer.js';
import { readBuffer, readTexture } from '../gpu/read-back.js';
import { recordOrUndo } from '../gpu/recording.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import { Grid } from '../grid/grid.js';
import { TraceLayer } from '../grid/trace-layer.js';
import { checkVolumeFits } from '../grid/volume.js';
import type { MeshSource } from '../world/mesh-set.js';
import { Baker, createBakePipeline, type BakerInputs } from './baker.js';
import { checkRayOptions, haloOf, type RayLightOptions } from './options.js';
import { cutPatches, type BakeCounts, type PatchLight } from './patch-light.js';
import type { PatchedMesh } from './patches.js';
import { BakePlanner } from './planner.js';

/** The WGSL function `rayAtlasCoordinates`, which finds a point of a quad in the atlas. */
export const rayAtlasWgsl: string = sampling.code;

/** Rows read back at a time, which keeps each copy within any device's buffer size. */
const BAND_ROWS = 1024;

/**
 * Lamp light with ray-cast shadows, in a lightmap atlas. Edits recast only the texels that they can affect.
 * Sample it with `rayAtlasWgsl`. With a `Renderer`, choose `lighting: 'rays'` instead.
 *
 * @example
 * const rays = await RayLight.create(device, { world, bounds });
 * rays.setLights([{ position: [3.5, 3, 8.5], color: '#ffd9a0', range: 14 }]);
 * rays.encode(encoder); // In each frame, before you sample `rays.texture`.
 */
export class RayLight {
  readonly texelsPerBlock: number;
  readonly #resources: Resources;
  readonly #planner: BakePlanner;
  readonly #baker: Baker;
  #meshChanges: ReadonlyMap<string, PatchedMesh | undefined> = new Map();
  #didCast = false;

  /** `grid` and `meshes` are the renderer's. A part that is created alone makes its own. */
  static async create(
    device: GPUDevice,
    options: RayLightOptions,
    /** @internal */ grid?: Grid,
    /** @internal */ meshes?: MeshSource,
  ): Promise<RayLight> {
    const settings = checkRayOptions(options);
    return buildPart(device, 'RayLight', async (resources) => {
      checkVolumeFits(device, settings.bounds, haloOf(settings));
      checkInteger('atlasSize', settings.atlasSize ?? 1, 1, device.limits.maxTextureDimension2D);
      const pipeline = await createBakePipeline(device);
      const cells = (grid ?? new Grid(resources, settings)).layer(TraceLayer);
      await cells.widen(haloOf(settings));
      const planner = new BakePlanner(settings, meshes);
      return resources.watchMemory(() => new RayLight(resources, { pipeline, settings, planner, cells }));
    });
  }

  private constructor(resources: Resources, inputs: BakerInputs) {
    this.#resources = resources;
    this.#planner = inputs.planner;
    this.#baker = new Baker(resources, inputs);
    this.texelsPerBlock = inputs.settings.texelsPerBlock;
  }

  /** `rgba16float`. Alpha is the `stamp` of the bake that last cast each texel. Without `atlasSize`, an `encode` may replace it by a larger one. */
  get texture(): GPUTexture {
    return this.#baker.atlas;
  }

  get bounds(): Box {
    return copyBox(this.#planner.bounds);
  }

  /** By chunk: the quads to draw, and where each one's patch lies. */
  get meshes(): ReadonlyMap<string, PatchedMesh> {
    return this.#planner.patches.meshes;
  }

  /** The meshes that the last `encode` replaced, or with `undefined` removed. */
  get meshChanges(): ReadonlyMap<string, PatchedMesh | undefined> {
    return this.#meshChanges;
  }

  /** Marks the texels of the last bake that cast any. */
  get stamp(): number {
    return this.#baker.stamp;
  }

  get statistics(): { lights: number; atlasTexelsUsed: number; waitingPatches: number } {
    const { lamps, atlas, waitingCount } = this.#planner;
    return {
      lights: lamps.count,
      atlasTexelsUsed: atlas.usedTexels,
      waitingPatches: waitingCount,
    };
  }

  /** Replaces the lights that are not blocks. Only those that differ from before cost anything. */
  setLights(lights: readonly PointLight[]): void {
    this.#resources.checkAlive();
    this.#planner.setLights(lights);
  }

  /** Slides the bounds to a new origin. */
  moveTo(origin: Vec3): void {
    this.#planner.moveTo(origin);
  }

  /** Records the rays for whatever changed. If the atlas is full it throws, and tries again next time. */
  encode(encoder: GPUCommandEncoder, timer?: PassTimer): void {
    this.#resources.checkAlive();
    checkEncoding(encoder, timer);
    const jobs = this.#planner.plan();
    recordOrUndo(this, () => this.#baker.encode(encoder, jobs, timer));
    this.#meshChanges = new Map(this.#planner.meshChanges);
    this.#planner.meshChanges.clear();
    this.#didCast = jobs.count > 0;
  }

  /** Makes the next `encode` cast everything, for when an encoder was never submitted. */
  invalidate(): void {
    this.#planner.invalidate();
  }

  /** Every quad with its submitted texels. */
  async read(): Promise<PatchLight[]> {
    this.#resources.checkAlive();
    const [patches, side] = [this.#planner.patches.all, this.texture.width];
    const halves = new Uint16Array(4 * side * side);
    const readBand = async (band: number): Promise<void> => {
      const region = {
        bytesPerTexel: 8,
        origin: [0, band * BAND_ROWS, 0],
        size: [side, Math.min(BAND_ROWS, side - band * BAND_ROWS), 1],
      };
      halves.set(
        new Uint16Array(await readTexture(this.#resources.device, this.texture, region)),
        4 * side * band * BAND_ROWS,
      );
    };
    await Promise.all(Array.from({ length: Math.ceil(side / BAND_ROWS) }, (_, band) => readBand(band)));
    return cutPatches(patches, side, this.texelsPerBlock, (texel, channel) => fromHalf(halves[4 * texel + channel]));
  }

  /** How much the last `encode` cast, once submitted. */
  async readCounts(): Promise<BakeCounts> {
    this.#resources.checkAlive();
    const [rays, texels] = this.#didCast
      ? new Uint32Array(await readBuffer(this.#resources.device, this.#baker.counts))
      : [0, 0];
    return { rays, texels };
  }

  /** GPU memory held. */
  get byteLength(): number {
    return this.#resources.byteLength;
  }

  destroy(): void {
    this.#resources.destroy();
  }
}
