// The atmosphere's tables and the sky's light on the GPU. Each is made again only when its inputs change.
import { ATMOSPHERE } from '../../wgsl/sky/atmosphere.wgsl';
import skyLight, { SKY_LIGHT } from '../../wgsl/sky/light.wgsl';
import { SKY_SCENE } from '../../wgsl/sky/scene.wgsl';
import shader, { group } from '../../wgsl/sky/tables.wgsl';
import { Bindings, only } from '../gpu/bindings.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { computePipeline } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { TABLE_SIZES, type Atmosphere, type TableName } from './atmosphere.js';
import type { SkyScene } from './scene.js';

/** The struct `SkyLight`, with `skyAmbient` and `skyHorizon`, for shaders that bind a sky's `lightBuffer`. */
export const skyLightWgsl: string = skyLight.code;

/** Each reads what the one before wrote, so each is given only its own bindings. */
const KERNELS = [
  { entryPoint: 'tabulateTransmittance', binds: ['air', 'tableOut'] },
  { entryPoint: 'tabulateMultipleScattering', binds: ['air', 'linear', 'transmittance', 'tableOut'] },
  {
    entryPoint: 'tabulateSkyView',
    binds: ['air', 'scene', 'linear', 'transmittance', 'multipleScattering', 'skyViewOut'],
  },
  { entryPoint: 'gatherSkyLight', binds: ['scene', 'linear', 'transmittance', 'skyView', 'skyLight'] },
] as const;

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
    const module = resources.device.createShaderModule(shader);
    return new SkyTables(
      resources,
      await Promise.all(
        KERNELS.map(({ entryPoint, binds }) =>
          computePipeline(resources.device, { module, entryPoint }, [only(group, binds)]),
        ),
      ),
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

    const { transmittance, multipleScattering, skyView } = this.textures;
    const bound = {
      ...this.textures,
      air: this.#airBuffer,
      scene: this.sceneBuffer,
      linear: this.sampler,
      skyViewOut: skyView,
      skyLight: this.lightBuffer,
    };
    const workgroups = [
      ...Object.values(TABLE_SIZES).map(([width, height, layers]) => [width / 8, height / 8, layers]),
      [1, 1, 1],
    ];
    this.#stages = pipelines.map((pipeline, stage) => ({
      pipeline,
      bindings: new Bindings(device, only(group, KERNELS[stage].binds), 'compute').of({
        ...bound,
        tableOut: stage === 0 ? transmittance : multipleScattering,
      }),
      workgroups: workgroups[stage],
    }));
  }

  fork(resources: Resources): SkyTables {
    const pipelines = this.#stages.map(({ pipeline }) => pipeline);
    return new SkyTables(resources, pipelines);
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
