import shader from '../../wgsl/sky/dome.wgsl';
import { SKY_LIGHT } from '../../wgsl/sky/light.wgsl';
import { group, SKY_LOOK } from '../../wgsl/sky/look.wgsl';
import { checkChoice, checkInteger, checkNumber, checkPair, checkVec3 } from '../core/checks.js';
import { checkColor } from '../core/color.js';
import { checkFields, type Fields } from '../core/fields.js';
import { fromHalf } from '../core/half.js';
import { modulo } from '../core/scalar.js';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { checkEncoding, checkPass, checkView } from '../gpu/call-checks.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { PipelineFamily } from '../gpu/pipeline-family.js';
import { awaitAll } from '../gpu/pipelines.js';
import { readBuffer, readTexture } from '../gpu/read-back.js';
import { buildPart, Resources } from '../gpu/resources.js';
import { readStruct } from '../gpu/struct.js';
import {
  BLEND_UNDER,
  checkTarget,
  describeDraw,
  drawPipeline,
  targetEncoding,
  type DrawTarget,
} from '../gpu/target.js';
import { VIEW_GROUP, type View } from '../gpu/view.js';
import { resolveAtmosphere, TABLE_SIZES, type Atmosphere, type TableName } from './atmosphere.js';
import type { SkyLight } from './cpu.js';
import type { DomeShape } from './dome.js';
import { checkDirection, resolveSkyScene, type SkyScene, type SkyState } from './scene.js';
import { SkyScenery } from './scenery.js';
import { SkyTables } from './tables.js';

export const CLOUD_TILE_KM = 36;
/** Clouds are carried this many times as fast as the air near the ground. */
const WIND_ALOFT = 14;

export interface SkyOptions {
  readonly target: DrawTarget;
  readonly dome?: DomeShape;
  /** False leaves out the clouds' finest wisps, which saves a quarter of their time. Default true. */
  readonly fineClouds?: boolean;
  /** True draws the sky under what is there, by its alpha: clear to an alpha of 0. Default false. */
  readonly underlay?: boolean;
}

export const SKY_FIELDS: Fields<Omit<SkyOptions, 'target'>> = {
  dome: 'other',
  fineClouds: 'boolean',
  underlay: 'boolean',
};

export const SKY_MAP_FORMAT = 'rgba16float';

interface SkyPipelines {
  readonly dome: GPURenderPipeline;
  /** Few skies need it. */
  readonly map: PipelineFamily<[]>;
}

function domePipeline(device: GPUDevice, module: GPUShaderModule, options: SkyOptions): Promise<GPURenderPipeline> {
  const { target, fineClouds = true, underlay } = options;
  return drawPipeline(device, target, {
    module,
    vertex: 'placeDome',
    fragment: 'shadeSky',
    groups: [VIEW_GROUP, group],
    fragmentConstants: { ...targetEncoding(target), FINE_CLOUDS: Number(fineClouds) },
    blend: underlay ? BLEND_UNDER : undefined,
    primitive: { topology: 'triangle-strip', stripIndexFormat: 'uint32', cullMode: 'back' },
  });
}

/**
 * A skydome with a scattering atmosphere, sun, moon, stars and clouds. Draw it after opaque things.
 *
 * @example
 * const sky = await Sky.create(device, { target: { colorFormat: format } });
 * sky.set({ heavens: clock.heavens, cloudCover: 0.3 });
 * sky.encode(encoder); // Before your render pass begins.
 * sky.draw(pass, view);
 */
export class Sky {
  /** A `SkyLight` uniform with the ambient and sun colours. See `skyLightWgsl`. */
  readonly lightBuffer: GPUBuffer;
  readonly #resources: Resources;
  readonly #tables: SkyTables;
  readonly #look: GPUBuffer;
  readonly #scenery: SkyScenery;
  readonly #bindings: BindingsOf<typeof group>;
  #pipelines: SkyPipelines;
  #air!: Atmosphere;
  #scene!: SkyScene;

  static async create(device: GPUDevice, options: SkyOptions): Promise<Sky> {
    const target = checkTarget(checkFields('options', options, { target: 'other', ...SKY_FIELDS }).target);
    return buildPart(device, 'Sky', async (resources) => {
      const module = device.createShaderModule(shader);
      const groups = [VIEW_GROUP, group];
      const mapping = {
        module,
        groups,
        vertex: 'coverScreen',
        fragment: 'shadeSkyMap',
        fragmentConstants: { FINE_CLOUDS: 0 },
      };
      const map = new PipelineFamily<[]>(device, () => describeDraw(device, { colorFormat: SKY_MAP_FORMAT }, mapping));
      const { tables, dome } = await awaitAll({
        tables: SkyTables.create(resources),
        dome: domePipeline(device, module, { ...options, target }),
      });
      return new Sky(resources, tables, { dome, map }, new SkyScenery(resources, options.dome ?? {}));
    });
  }

  private constructor(resources: Resources, tables: SkyTables, pipelines: SkyPipelines, scenery: SkyScenery) {
    this.#resources = resources;
    this.#tables = tables;
    this.#pipelines = pipelines;
    this.#scenery = scenery;
    this.lightBuffer = tables.lightBuffer;
    this.#look = resources.uniform('look', SKY_LOOK.size);
    this.#bindings = new Bindings(resources.device, group, 'draw');
    this.set({ heavens: { sun: [0.3, 0.75, 0.6] } });
  }

  /** @internal Another with the same dome and a state of its own, which needs no compiling. */
  fork(): Sky {
    const resources = new Resources(this.#resources.device, 'Sky');
    return new Sky(resources, this.#tables.fork(resources), this.#pipelines, this.#scenery);
  }

  /** @internal Compiles for another target. It draws into the old one until the result is called. */
  async retarget(options: SkyOptions): Promise<() => void> {
    const { device } = this.#resources;
    const dome = await domePipeline(device, device.createShaderModule(shader), options);
    return () => (this.#pipelines = { ...this.#pipelines, dome });
  }

  /** Replaces the whole state. */
  set(state: SkyState): void {
    this.#resources.checkAlive();
    const [scene, air] = [resolveSkyScene(state), resolveAtmosphere(state.atmosphere ?? {})];
    const { heavens, flash, drift = [0, 0] } = state;
    if (flash !== undefined) checkFields('flash', flash, { direction: 'other', color: 'other' });
    const centre = checkVec3('centre', state.centre ?? [0, 0, 0]);
    const cloudSteps = checkInteger('cloudSteps', state.cloudSteps ?? 32, 1, 256);
    const look = SKY_LOOK.pack({
      centre: centre.map(Math.floor),
      followsEye: Number(!state.centre),
      centreFraction: centre.map((value) => modulo(value, 1)),
      exposure: checkNumber('exposure', state.exposure ?? 1, 0),
      flash: checkColor('flash.color', flash ? flash.color : [0, 0, 0]),
      cloudSteps: scene.cloudCover > 0 ? cloudSteps : 0,
      flashDirection: checkDirection('flash.direction', flash ? flash.direction : [0, 1, 0]),
      starAngle: modulo(checkNumber('heavens.starAngle', heavens.starAngle ?? 0) + Math.PI, 2 * Math.PI) - Math.PI,
      pole: checkDirection('heavens.pole', heavens.pole ?? [0, 1, -1]),
      inset: checkNumber('inset', state.inset ?? 0, 0, 0.5),
      moonDisc: Number(heavens.moon !== undefined),
      cloudDriftKm: checkPair('drift', drift).map((metres) => modulo((metres * WIND_ALOFT) / 1000, CLOUD_TILE_KM)),
    });
    this.#resources.device.queue.writeBuffer(this.#look, 0, look);
    [this.#scene, this.#air] = [scene, air];
  }

  setDome(shape: DomeShape): void {
    this.#resources.checkAlive();
    this.#scenery.setDome(shape);
  }

  /** Records the work for the tables whose inputs changed. */
  encode(encoder: GPUCommandEncoder, timer?: PassTimer): void {
    this.#resources.checkAlive();
    checkEncoding(encoder, timer);
    this.#tables.encode(encoder, this.#air, this.#scene, timer);
  }

  /** Makes the next `encode` fill all tables, for when an encoder was never submitted. */
  invalidate(): void {
    this.#tables.invalidate();
  }

  draw(pass: GPURenderPassEncoder, view: View): void {
    this.#resources.checkAlive();
    checkPass(pass);
    checkView(view);
    pass.setPipeline(this.#pipelines.dome);
    this.#bind(pass, view);
    const { indices, indexCount } = this.#scenery;
    if (view.isParallel) return pass.draw(3);
    pass.setIndexBuffer(indices.buffer, 'uint32');
    pass.drawIndexed(indexCount);
  }

  /** @internal Compiles what `encodeMap` needs. */
  prepareMap(): Promise<void> {
    return this.#pipelines.map.prepare([[]]);
  }

  /** @internal Draws the whole sky as wgsl/sky/sky_map.wgsl reads it. */
  encodeMap(encoder: GPUCommandEncoder, map: GPUTextureView, view: View, timer?: PassTimer): void {
    const colorAttachments = [{ view: map, loadOp: 'clear', storeOp: 'store' } as const];
    const pass = encoder.beginRenderPass({ ...timedPass('sky map', timer), colorAttachments });
    pass.setPipeline(this.#pipelines.map.get());
    this.#bind(pass, view);
    pass.draw(3);
    pass.end();
  }

  /** The submitted light that the sky gives the world. */
  async read(): Promise<SkyLight> {
    this.#resources.checkAlive();
    return readStruct(
      SKY_LIGHT,
      new DataView(await readBuffer(this.#resources.device, this.lightBuffer)),
      0,
    ) as SkyLight;
  }

  /** A submitted table, three numbers to a texel, laid out as in `CpuSky`. */
  async readTable(name: TableName): Promise<Float32Array> {
    this.#resources.checkAlive();
    const texture = this.#tables.textures[checkChoice('name', name, Object.keys(TABLE_SIZES) as TableName[])];
    const halves = new Uint16Array(await readTexture(this.#resources.device, texture, { bytesPerTexel: 8 }));
    return Float32Array.from(
      halves.filter((_, at) => at % 4 < 3),
      fromHalf,
    );
  }

  /** GPU memory held. */
  get byteLength(): number {
    return this.#resources.byteLength;
  }

  destroy(): void {
    this.#resources.destroy();
  }

  #bind(pass: GPURenderPassEncoder, view: View): void {
    pass.setBindGroup(0, view.bindGroup);
    const { noise, repeating, points } = this.#scenery;
    this.#bindings.set(pass, {
      ...this.#tables.textures,
      scene: this.#tables.sceneBuffer,
      look: this.#look,
      sky: this.lightBuffer,
      linear: this.#tables.sampler,
      repeating,
      noise,
      domePoints: points.buffer,
    });
  }
}
