// Puts a renderer's parts together, and replaces those that a change of settings outdates.
//
// Each group of parts has resources of its own. A camera's take their memory in its first frame, after the old ones have
// gone, and the world's are freed before the new ones are made. So nothing large is ever held twice.
import { Lightning } from '../bolts/lightning.js';
import type { Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import { awaitAll } from '../gpu/pipelines.js';
import { Resources } from '../gpu/resources.js';
import { Grid } from '../grid/grid.js';
import { Attachments, sceneTarget } from '../post/attachments.js';
import { Cameras } from '../post/cameras.js';
import { Finisher } from '../post/finisher.js';
import { Sky, type SkyOptions } from '../sky/sky.js';
import type { SharedMeshes } from '../world/shared-meshes.js';
import {
  createCameraParts,
  compileBoltLines,
  forkCameraParts,
  type CameraParts,
  type LastingParts,
  type BoltLines,
} from './camera-parts.js';
import { Geometry, keepGameMeshes } from './geometry.js';
import { createReading } from './light-meter.js';
import type { LightingMode } from './lighting-modes.js';
import { mirrorKeysFor } from './mirrors/block-mirror-pipelines.js';
import { Models } from './models.js';
import type { RendererOptions } from './options.js';
import { createWorldParts, type Parts, type WorldParts } from './parts.js';
import {
  createPipelines,
  prepareFirstFrame,
  prepareLaterFrames,
  prepareWeatherAsBefore,
  type Pipelines,
  type Showing,
} from './pipelines.js';
import { QUALITY_SETTINGS, type Quality, type QualitySettings } from './quality.js';

/** Compiling in the background begins this many frames after a change, so that it does not hold up the first ones. */
const QUIET_FRAMES = 30;

const skyOptionsFor = ({ sampleCount, fineDetail }: QualitySettings): SkyOptions => ({
  target: sceneTarget(sampleCount),
  underlay: true,
  fineClouds: fineDetail,
});

interface ComingCamera {
  readonly resources: Resources;
  readonly boltLines: BoltLines;
}

export class Assembly {
  quality: Quality;
  parts!: Parts;
  cameras!: Cameras<CameraParts>;
  /** The bounds that are being made ready. Meanwhile the world's parts are gone. */
  comingBounds: Box | undefined;
  readonly #resources: Resources;
  readonly #options: RendererOptions;
  readonly #gameMeshes: SharedMeshes | undefined;
  #lasting!: LastingParts;
  #cameraResources: Resources | undefined;
  #lastChange: Promise<unknown> = Promise.resolve();
  /** By the latest `moveTo` since `setBounds` was called. */
  #movedTo: Vec3 | undefined;
  #framesSinceChange = 0;
  #hasLights: boolean;

  /** `options` have been checked. */
  static async create(resources: Resources, options: RendererOptions): Promise<Assembly> {
    const assembly = new Assembly(resources, options);
    await assembly.#start();
    return assembly;
  }

  private constructor(resources: Resources, options: RendererOptions) {
    this.quality = options.quality ?? 'medium';
    this.#resources = resources;
    this.#options = options;
    this.#hasLights = options.movingLights ?? false;
    this.#gameMeshes = options.meshes && keepGameMeshes(options.meshes);
  }

  get bounds(): Box {
    return this.comingBounds ?? this.parts.light.bounds;
  }

  moveTo(origin: Vec3): void {
    this.#movedTo = origin;
    if (this.comingBounds) this.comingBounds = { origin, size: this.comingBounds.size };
    else this.parts.light.moveTo(origin);
  }

  /** For each encoder, but not for the samples of a still, which compiling would only slow down. */
  countFrame(hasLights: boolean): void {
    this.#hasLights ||= hasLights;
    if (++this.#framesSinceChange === QUIET_FRAMES) prepareLaterFrames(this.parts.pipelines, this.#showing);
  }

  /** Runs `work` once the changes that were asked for earlier are over. */
  inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#lastChange.then(async () => {
      this.#resources.checkAlive();
      const [outcome] = await Promise.allSettled([work()]);
      // That is the cause of whatever else went wrong.
      this.#resources.checkAlive();
      if (outcome.status === 'rejected') throw outcome.reason;
    });
    this.#lastChange = done.catch(() => {});
    return done;
  }

  setLighting(modes: readonly LightingMode[]): Promise<void> {
    return this.inTurn(async () => {
      await prepareFirstFrame(this.parts.pipelines, { ...this.#showing, modes });
      await this.parts.lighting.show(modes);
      this.#framesSinceChange = 0;
    });
  }

  setQuality(name: Quality): Promise<void> {
    return this.inTurn(async () => {
      if (name === this.quality) return;
      const quality = QUALITY_SETTINGS[name];
      const showing = { ...this.#showing, quality };
      const before = this.parts.pipelines;
      const pipelines = createPipelines(this.#resources.device, sceneTarget(quality.sampleCount), before);
      const [switchSky] = await Promise.all([
        this.#lasting.sky.retarget(skyOptionsFor(quality)),
        prepareFirstFrame(pipelines, showing),
        prepareWeatherAsBefore(pipelines, before),
        pipelines.models.prepare(this.parts.models.keys),
      ]);
      const own = await this.#prepareCamera(pipelines);
      this.#adopt({ ...this.parts, quality, pipelines }, own);
      this.#lasting.attachments.restart(quality.sampleCount);
      switchSky();
      this.quality = name;
    });
  }

  /** If the new bounds cannot be had, it goes back to the old ones before it throws. A later `moveTo` holds either way. */
  setBounds(bounds: Box): Promise<void> {
    this.#movedTo = undefined;
    return this.inTurn(async () => {
      if (bounds.size.every((side, axis) => side === this.bounds.size[axis]))
        return this.parts.light.moveTo(this.#movedTo ?? bounds.origin);
      const own = await this.#prepareCamera(this.parts.pipelines);
      const before = this.bounds;
      this.#resources.release(this.parts.grid.resources);
      try {
        await this.#rebuildWorld(bounds, own);
      } catch (error) {
        await this.#rebuildWorld(before, own).catch(() => this.#resources.destroy());
        throw error;
      }
    });
  }

  get #showing(): Showing {
    const { lighting, geometry, quality } = this.parts;
    return { modes: lighting.shown, needs: geometry.materials, quality, hasLights: this.#hasLights };
  }

  async #start(): Promise<void> {
    const [resources, options] = [this.#resources, this.#options];
    const { bounds, dome, onImpact, speedOfSound, lighting = 'flood' } = options;
    const quality = QUALITY_SETTINGS[this.quality];
    const lightning = new Lightning({ onImpact, speedOfSound });
    const finisher = await Finisher.create(resources, options);
    const pipelines = createPipelines(resources.device, sceneTarget(quality.sampleCount));
    const grid = this.#createGrid(bounds);
    const geometry = new Geometry(grid, this.#gameMeshes);
    const createSky = async (): Promise<Sky> => {
      const sky = resources.adopt(await Sky.create(resources.device, { ...skyOptionsFor(quality), dome }));
      if (mirrorKeysFor(geometry.materials, quality.fineDetail).length > 0) await sky.prepareMap();
      return sky;
    };
    const showing = { modes: [lighting], needs: geometry.materials, quality, hasLights: this.#hasLights };
    // Side by side, so that every core compiles.
    const { world, sky, own } = await awaitAll({
      compiled: prepareFirstFrame(pipelines, showing),
      world: this.#createWorld(grid, geometry, [lighting]),
      sky: createSky(),
      own: this.#prepareCamera(pipelines),
    });
    const attachments = new Attachments(resources, quality.sampleCount);
    this.#lasting = { attachments, reading: createReading(resources), finisher, sky, lightning };
    await resources.watchMemory(() =>
      this.#adopt({ ...world, quality, pipelines, models: new Models(resources) }, own),
    );
  }

  #group(): Resources {
    return this.#resources.adopt(new Resources(this.#resources.device, 'Renderer'));
  }

  #createGrid(bounds: Box): Grid {
    return new Grid(this.#group(), { world: this.#options.world, bounds });
  }

  async #createWorld(grid: Grid, geometry: Geometry, modes: readonly LightingMode[]): Promise<WorldParts> {
    const world = await createWorldParts(grid, geometry, this.#options);
    await world.lighting.show(modes);
    return world;
  }

  async #rebuildWorld(bounds: Box, own: ComingCamera): Promise<void> {
    this.comingBounds = { origin: this.#movedTo ?? bounds.origin, size: bounds.size };
    const grid = this.#createGrid(this.comingBounds);
    try {
      const world = await this.#createWorld(grid, new Geometry(grid, this.#gameMeshes), this.parts.lighting.shown);
      world.light.moveTo(this.comingBounds.origin);
      this.#adopt({ ...this.parts, ...world }, own);
      this.comingBounds = undefined;
    } catch (error) {
      this.#resources.release(grid.resources);
      throw error;
    }
  }

  async #prepareCamera({ target }: Pipelines): Promise<ComingCamera> {
    const resources = this.#group();
    return { resources, boltLines: await compileBoltLines(resources, target) };
  }

  /** The other cameras are made anew when they are next drawn. */
  #adopt(parts: Parts, { resources, boltLines }: ComingCamera): void {
    const main = createCameraParts(resources, parts, this.#lasting, boltLines);
    this.#resources.release(this.#cameraResources);
    this.#cameraResources = resources;
    this.parts = parts;
    this.cameras = new Cameras(resources, main, (own) => forkCameraParts(own, parts, main));
    this.#framesSinceChange = 0;
  }
}
