// The atmosphere's tables and the sky's light on the GPU. Each is made again only when its inputs change.
import colorWgsl from '../../wgsl/core/color.wgsl?raw';
import atmosphereWgsl from '../../wgsl/sky/atmosphere.wgsl?raw';
import lightWgsl from '../../wgsl/sky/light.wgsl?raw';
import sceneWgsl from '../../wgsl/sky/scene.wgsl?raw';
import tablesWgsl from '../../wgsl/sky/tables.wgsl?raw';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { computePipeline, shaderModule } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { defineStruct } from '../gpu/struct.js';
import { TABLE_SIZES, type Atmosphere, type TableName } from './atmosphere.js';
import type { SkyScene } from './scene.js';

export const ATMOSPHERE = /* @__PURE__ */ defineStruct('Atmosphere', {
  rayleighScattering: 'vec3f',
  mieAnisotropy: 'f32',
  mieScattering: 'vec3f',
  groundAlbedo: 'f32',
  mieExtinction: 'vec3f',
  ozoneAbsorption: 'vec3f',
});
export const SKY_SCENE = /* @__PURE__ */ defineStruct('SkyScene', {
  sun: 'vec3f',
  altitudeKm: 'f32',
  sunIlluminance: 'vec3f',
  cloudCover: 'f32',
  moon: 'vec3f',
  cloudDarkness: 'f32',
  moonIlluminance: 'vec3f',
  night: 'f32',
});
export const SKY_LIGHT = /* @__PURE__ */ defineStruct('SkyLight', {
  keyDirection: 'vec3f',
  overcast: 'f32',
  key: 'vec3f',
  above: 'vec3f',
  below: 'vec3f',
  west: 'vec3f',
  east: 'vec3f',
  north: 'vec3f',
  south: 'vec3f',
  cloudKeyDirection: 'vec3f',
  cloudKey: 'vec3f',
  cloudAmbient: 'vec3f',
});

/** The struct `SkyLight`, with `skyAmbient` and `skyHorizon`, for shaders that bind a sky's `lightBuffer`. */
export const skyLightWgsl: string = lightWgsl;
export const SKY_WGSL = [colorWgsl, atmosphereWgsl, sceneWgsl, lightWgsl];

const KERNELS = ['tabulateTransmittance', 'tabulateMultipleScattering', 'tabulateSkyView', 'gatherSkyLight'];

interface Stage {
  readonly pipeline: GPUComputePipeline;
  readonly bindings: GPUBindGroup;
  readonly workgroups: readonly number[];
}

export class SkyTables {
  readonly textures: Record<TableName, GPUTexture>;
  readonly sceneBuffer: GPUBuffer;
  readonly lightBuffer: GPUBuffer;
  readonly sampler: GPUSampler;
  readonly #queue: GPUQueue;
  readonly #airBuffer: GPUBuffer;
  readonly #stages: readonly Stage[];
  /** What each stage was last run with. */
  #inputs: readonly string[] = [];

  static async create(resources: Resources): Promise<SkyTables> {
    const module = shaderModule(resources.device, 'sky tables', [...SKY_WGSL, tablesWgsl]);
    return new SkyTables(
      resources,
      await Promise.all(KERNELS.map((entryPoint) => computePipeline(resources.device, { module, entryPoint }))),
    );
  }

  private constructor(resources: Resources, pipelines: readonly GPUComputePipeline[]) {
    const { device } = resources;
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_SRC;
    const table = (name: TableName): GPUTexture =>
      resources.texture(name, { size: [...TABLE_SIZES[name]], format: 'rgba16float', usage });
    this.#queue = device.queue;
    this.textures = {
      transmittance: table('transmittance'),
      multipleScattering: table('multipleScattering'),
      skyView: table('skyView'),
    };
    this.#airBuffer = resources.uniform('atmosphere', ATMOSPHERE.size);
    this.sceneBuffer = resources.uniform('scene', SKY_SCENE.size);
    this.lightBuffer = resources.buffer(
      'light',
      SKY_LIGHT.size,
      GPUBufferUsage.STORAGE | GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_SRC,
    );
    this.sampler = device.createSampler({ magFilter: 'linear', minFilter: 'linear' });

    const [transmittance, scattering, skyView] = Object.values(this.textures).map((texture) => texture.createView());
    const [air, scene, light] = [this.#airBuffer, this.sceneBuffer, this.lightBuffer].map((buffer) => ({ buffer }));
    const used: Record<number, GPUBindingResource>[] = [
      { 0: air, 6: transmittance },
      { 0: air, 2: this.sampler, 3: transmittance, 6: scattering },
      { 0: air, 1: scene, 2: this.sampler, 3: transmittance, 4: scattering, 7: skyView },
      { 1: scene, 2: this.sampler, 3: transmittance, 5: skyView, 8: light },
    ];
    const workgroups = [
      ...Object.values(TABLE_SIZES).map(([width, height, layers]) => [width / 8, height / 8, layers]),
      [1, 1, 1],
    ];
    this.#stages = pipelines.map((pipeline, stage) => {
      const entries = Object.entries(used[stage]).map(([binding, resource]) => ({
        binding: Number(binding),
        resource,
      }));
      return {
        pipeline,
        bindings: device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
        workgroups: workgroups[stage],
      };
    });
  }

  encode(encoder: GPUCommandEncoder, air: Atmosphere, scene: SkyScene, timer?: PassTimer): void {
    const lights = [scene.sun[1], scene.moon[1], scene.sunIlluminance, scene.moonIlluminance, scene.altitudeKm];
    const inputs = [air, air, lights, scene].map((input) => JSON.stringify(input));
    const firstStale = inputs.findIndex((input, stage) => input !== this.#inputs[stage]);
    if (firstStale < 0) return;
    this.#queue.writeBuffer(this.#airBuffer, 0, ATMOSPHERE.pack(air));
    this.#queue.writeBuffer(this.sceneBuffer, 0, SKY_SCENE.pack(scene));
    const pass = encoder.beginComputePass(timedPass('sky tables', timer));
    for (const { pipeline, bindings, workgroups } of this.#stages.slice(firstStale)) {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindings);
      pass.dispatchWorkgroups(workgroups[0], workgroups[1], workgroups[2]);
    }
    pass.end();
    this.#inputs = inputs;
  }

  invalidate(): void {
    this.#inputs = [];
  }
}
