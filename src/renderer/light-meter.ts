import shader, { group, METER_AIM } from '../../wgsl/renderer/meter.wgsl';
import { METERED } from '../../wgsl/renderer/metered.wgsl';
import type { CameraRays } from '../core/camera-rays.js';
import { clamp } from '../core/scalar.js';
import type { FloodLight } from '../flood/flood-light.js';
import { HALO } from '../flood/layout.js';
import { Bindings } from '../gpu/bindings.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { computePipeline } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import type { Sky } from '../sky/sky.js';
import { raysNear } from './focus.js';

const ADAPTATION_SECONDS = 0.7;

/** Makes the exposure follow the scene, on the GPU and without read-back. */
export class LightMeter {
  /** A `Metered` uniform. */
  readonly buffer: GPUBuffer;
  readonly #queue: GPUQueue;
  readonly #light: FloodLight;
  readonly #pipeline: GPUComputePipeline;
  readonly #aim: GPUBuffer;
  readonly #bindings: GPUBindGroup;
  #hasReading = false;

  static async create(resources: Resources, light: FloodLight, sky: Sky): Promise<LightMeter> {
    const module = resources.device.createShaderModule(shader);
    const pipeline = await computePipeline(resources.device, { module, entryPoint: 'meterLight' }, [group]);
    return new LightMeter(resources, pipeline, light, sky);
  }

  private constructor(resources: Resources, pipeline: GPUComputePipeline, light: FloodLight, sky: Sky) {
    this.#queue = resources.device.queue;
    this.#light = light;
    this.#pipeline = pipeline;
    this.buffer = resources.buffer(
      'metered',
      METERED.size,
      GPUBufferUsage.STORAGE | GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_SRC,
    );
    this.#aim = resources.uniform('meter aim', METER_AIM.size);
    this.#bindings = new Bindings(resources.device, group, 'compute').of({
      aim: this.#aim,
      sky: sky.lightBuffer,
      window: light.windowBuffer,
      light: light.texture,
      metered: this.buffer,
    });
  }

  /** Without any `elapsed` seconds, the exposure settles at once. */
  encode(encoder: GPUCommandEncoder, rays: CameraRays, elapsed: number | undefined, timer?: PassTimer): void {
    const { bounds } = this.#light;
    const aim = {
      ...rays,
      start: raysNear(rays, bounds).start.map((value, axis) => clamp(value - bounds.origin[axis] + HALO, -1e6, 1e6)),
      isParallel: Number(rays.isParallel),
      adaptation: elapsed && this.#hasReading ? 1 - Math.exp(-elapsed / ADAPTATION_SECONDS) : 1,
    };
    this.#hasReading = true;
    this.#queue.writeBuffer(this.#aim, 0, METER_AIM.pack(aim));
    const pass = encoder.beginComputePass(timedPass('light meter', timer));
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, this.#bindings);
    pass.dispatchWorkgroups(1);
    pass.end();
  }

  invalidate(): void {
    this.#hasReading = false;
  }
}
