import shader, { FLAT_EMITTER, group } from '../../wgsl/precipitation/flat.wgsl';
import { invalidArgument } from '../core/errors.js';
import { checkFields } from '../core/fields.js';
import { Bindings } from '../gpu/bindings.js';
import { checkPass } from '../gpu/call-checks.js';
import { quadIndexBuffer } from '../gpu/quad-indices.js';
import { buildPart, Resources } from '../gpu/resources.js';
import { BLEND_OVER, checkTarget, drawPipeline, targetEncoding, type DrawTarget } from '../gpu/target.js';
import { PARTICLES_PER_INSTANCE, PRECIPITATION_KINDS } from './emitter.js';
import { flatEmitters, type Precipitation2DState } from './flat-emitter.js';

/** What a `Lights2D` offers: the light that particles take, and where it rains and snows. */
export interface FlatWeatherSource {
  readonly texture: GPUTexture;
  readonly fallingTexture: GPUTexture;
  readonly uvScaleBuffer: GPUBuffer;
  readonly falling: readonly number[];
}

export interface Precipitation2DOptions {
  readonly target: DrawTarget;
  readonly lights: FlatWeatherSource;
}

/** Rain and snow over a 2D map, lit by its lights and kept out of its sheltered regions. */
export class Precipitation2D {
  readonly #resources: Resources;
  readonly #lights: FlatWeatherSource;
  readonly #streams: readonly { pipeline: GPURenderPipeline; emitter: GPUBuffer; bindings: GPUBindGroup }[];
  readonly #indices: GPUBuffer;
  #instances = 0;

  static async create(device: GPUDevice, options: Precipitation2DOptions): Promise<Precipitation2D> {
    const { lights } = checkFields('options', options, { target: 'other', lights: 'other' });
    const target = checkTarget(options.target);
    if (!lights?.fallingTexture) throw invalidArgument('lights', lights, 'a Lights2D');
    return buildPart(device, 'Precipitation2D', async (resources) => {
      const module = device.createShaderModule(shader);
      const stages = {
        module,
        vertex: 'placeFlatParticle',
        fragment: 'shadeParticle',
        groups: [group],
        blend: BLEND_OVER,
        depthCompare: 'always' as const,
      };
      const pipelines = PRECIPITATION_KINDS.map((_, IS_SNOW) =>
        drawPipeline(device, target, {
          ...stages,
          vertexConstants: { ...targetEncoding(target), IS_SNOW },
          fragmentConstants: { IS_SNOW },
        }),
      );
      return new Precipitation2D(resources, lights, await Promise.all(pipelines));
    });
  }

  private constructor(resources: Resources, lights: FlatWeatherSource, pipelines: readonly GPURenderPipeline[]) {
    this.#resources = resources;
    this.#lights = lights;
    this.#indices = quadIndexBuffer(resources, PARTICLES_PER_INSTANCE);
    this.#streams = pipelines.map((pipeline) => {
      const emitter = resources.uniform('emitter', FLAT_EMITTER.size);
      const bound = { emitter, uvScale: lights.uvScaleBuffer, light: lights.texture, falling: lights.fallingTexture };
      return { pipeline, emitter, bindings: new Bindings(resources.device, group, 'draw').of(bound) };
    });
  }

  /** @internal Another for other lights, which needs no compiling. */
  fork(lights: FlatWeatherSource): Precipitation2D {
    const pipelines = this.#streams.map(({ pipeline }) => pipeline);
    return new Precipitation2D(new Resources(this.#resources.device, 'Precipitation2D'), lights, pipelines);
  }

  set(state: Precipitation2DState): void {
    this.#resources.checkAlive();
    const emitters = flatEmitters(state);
    // The even ones draw the particles' shades.
    this.#instances = (2 * emitters[0].count) / PARTICLES_PER_INSTANCE;
    this.#streams.forEach(({ emitter }, kind) =>
      this.#resources.device.queue.writeBuffer(emitter, 0, FLAT_EMITTER.pack(emitters[kind])),
    );
  }

  /** Draw it after the light has multiplied the scene. A kind that falls nowhere in the view costs nothing. */
  draw(pass: GPURenderPassEncoder): void {
    this.#resources.checkAlive();
    checkPass(pass);
    const { falling } = this.#lights;
    this.#streams.forEach(({ pipeline, bindings }, kind) => {
      if (falling[kind] <= 0 || this.#instances === 0) return;
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindings);
      pass.setIndexBuffer(this.#indices, 'uint16');
      pass.drawIndexed(6 * PARTICLES_PER_INSTANCE, this.#instances);
    });
  }

  destroy(): void {
    this.#resources.destroy();
  }
}
