import shader, { FEET, group } from '../../wgsl/lights2d/feet.wgsl';
import { FEET_LIGHT_BYTES } from '../../wgsl/lights2d/feet_light.wgsl';
import { group as sceneGroup } from '../../wgsl/lights2d/scene.wgsl';
import { group as surfaceGroup } from '../../wgsl/lights2d/surface.wgsl';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { computePipeline } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import type { Lights2D } from './lights-2d.js';
import { NOWHERE, rectAround, union, type Rect } from './rect.js';
import { toScene } from './view-frame.js';

export interface Standing {
  /** In the map's pixels. */
  readonly feet: readonly number[];
  readonly mask: number;
}

export const feetBoundsOf = (standing: readonly Standing[]): Rect =>
  standing.reduce((bounds, { feet }) => union(bounds, rectAround(feet, 0)), NOWHERE);

/** The light at the feet of standing sprites. */
export class FeetKernel {
  /** A `FeetLight` for each. */
  readonly lights: GrowingBuffer;
  readonly #queue: GPUQueue;
  readonly #pipeline: GPUComputePipeline;
  readonly #bindings: BindingsOf<typeof group>;
  readonly #count: GPUBuffer;
  readonly #feet: GrowingBuffer;

  static async create(resources: Resources): Promise<FeetKernel> {
    const { device } = resources;
    const stage = { module: device.createShaderModule(shader), entryPoint: 'lightFeet' };
    return new FeetKernel(resources, await computePipeline(device, stage, [sceneGroup, group, surfaceGroup]));
  }

  private constructor(resources: Resources, pipeline: GPUComputePipeline) {
    this.lights = new GrowingBuffer(resources, 'light at feet', 'storage', 64 * FEET_LIGHT_BYTES);
    this.#queue = resources.device.queue;
    this.#pipeline = pipeline;
    this.#bindings = new Bindings(resources.device, group, 'compute');
    this.#count = resources.uniform('number of feet', 4);
    this.#feet = new GrowingBuffer(resources, 'feet', 'storage', 64 * FEET.size);
  }

  /** After the lights' own `encode`, whose scene must take in all the feet. */
  encode(encoder: GPUCommandEncoder, lights: Lights2D, standing: readonly Standing[]): void {
    if (standing.length === 0) return;
    const pass = encoder.beginComputePass({ label: 'standing sprites' });
    const { frame, outlines } = lights.bindScene(pass);
    const records = standing.map(({ feet, mask }) => {
      const point = toScene(frame, feet[0], feet[1]);
      return { point, mask, underFeet: [...outlines.ownersUnderFeet(point[0], point[1], frame.zoom), 0, 0, 0, 0] };
    });
    this.#feet.write(FEET.packAll(records));
    this.#queue.writeBuffer(this.#count, 0, Uint32Array.of(records.length));
    this.lights.reserve(records.length * FEET_LIGHT_BYTES);
    pass.setPipeline(this.#pipeline);
    this.#bindings.set(pass, { feetCount: this.#count, feet: this.#feet.buffer, feetLights: this.lights.buffer });
    pass.dispatchWorkgroups(Math.ceil(records.length / 64));
    pass.end();
  }
}
