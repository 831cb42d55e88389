import colorWgsl from '../../wgsl/core/color.wgsl?raw';
import meterWgsl from '../../wgsl/renderer/meter.wgsl?raw';
import meteredWgsl from '../../wgsl/renderer/metered.wgsl?raw';
import { cameraFrame, type Camera } from '../core/camera.js';
import { clamp } from '../core/scalar.js';
import { scale } from '../core/vector.js';
import type { FloodLight } from '../flood/flood-light.js';
import { HALO } from '../flood/layout.js';
import { floodSamplingWgsl } from '../flood/sampling.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { bindGroup, computePipeline, shaderModule } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { defineStruct } from '../gpu/struct.js';
import type { Sky } from '../sky/sky.js';
import { skyLightWgsl } from '../sky/tables.js';

export const METER_AIM = /* @__PURE__ */ defineStruct('MeterAim', {
  eye: 'vec3f',
  adaptation: 'f32',
  forward: 'vec3f',
  right: 'vec3f',
  up: 'vec3f',
});
export const METERED = /* @__PURE__ */ defineStruct('Metered', { exposure: 'f32', eyeSky: 'f32' });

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
    const module = shaderModule(resources.device, 'light meter', [
      colorWgsl,
      floodSamplingWgsl,
      skyLightWgsl,
      meteredWgsl,
      meterWgsl,
    ]);
    return new LightMeter(
      resources,
      await computePipeline(resources.device, { module, entryPoint: 'meterLight' }),
      light,
      sky,
    );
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
    const bound = [this.#aim, sky.lightBuffer, light.windowBuffer, light.texture.createView(), this.buffer];
    this.#bindings = bindGroup(resources.device, pipeline.getBindGroupLayout(0), bound);
  }

  /** Without any `elapsed` seconds, the exposure settles at once. */
  encode(
    encoder: GPUCommandEncoder,
    camera: Camera,
    aspect: number,
    elapsed: number | undefined,
    timer?: PassTimer,
  ): void {
    const { position, forward, right, up, slope } = cameraFrame(camera);
    const aim = {
      eye: position.map((value, axis) => clamp(value - this.#light.bounds.origin[axis] + HALO, -1e6, 1e6)),
      adaptation: elapsed && this.#hasReading ? 1 - Math.exp(-elapsed / ADAPTATION_SECONDS) : 1,
      forward,
      right: scale(right, slope * aspect),
      up: scale(up, slope),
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
