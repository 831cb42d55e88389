import { group as environmentGroup } from '../../wgsl/renderer/environment.wgsl';
import shader, { constants, group, METER_AIM } from '../../wgsl/renderer/meter.wgsl';
import { group as readingGroup, METERED } from '../../wgsl/renderer/metered.wgsl';
import type { Box } from '../core/box.js';
import type { CameraRays } from '../core/camera-rays.js';
import { subtract, type Vec3 } from '../core/vector.js';
import { Bindings, only } from '../gpu/bindings.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { PipelineFamily } from '../gpu/pipeline-family.js';
import { pipelineLayout } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { type Environment } from './environment.js';
import { raysNear } from './focus.js';
import { GENERAL_TERMS, generalKindOf } from './general-terms.js';

const ADAPTATION_SECONDS = 0.7;
const LIGHTS = [
  'environment',
  'sky',
  'lightWindow',
  'light',
  'movingLights',
  'lightMasks',
  'bounceIndex',
  'bounceLight',
  'traceWindow',
  'bricks',
  'blockIds',
  'optics',
  'modelBoxes',
] as const;
const LIGHTS_GROUP = /* @__PURE__ */ only(environmentGroup, LIGHTS);

type MeterKey = readonly ['meterRay', terms: number] | readonly ['setExposure'];
export type MeterKernels = PipelineFamily<MeterKey, GPUComputePipelineDescriptor>;

export function meterKernels(device: GPUDevice): MeterKernels {
  const module = device.createShaderModule(shader);
  return new PipelineFamily<MeterKey, GPUComputePipelineDescriptor>(device, (...key) => {
    const [entryPoint] = key;
    const given: Record<string, number> = key[0] === 'meterRay' ? { TERMS: key[1] } : {};
    const layout = pipelineLayout(device, [group, readingGroup, LIGHTS_GROUP], 'compute');
    return { label: entryPoint, layout, compute: { module, entryPoint, constants: given } };
  });
}

/** A camera's exposure, which outlasts a change of settings. */
export interface Reading {
  /** A `Metered` uniform. */
  readonly buffer: GPUBuffer;
  isTaken: boolean;
}

export function createReading(resources: Resources): Reading {
  const { STORAGE, UNIFORM, COPY_SRC } = GPUBufferUsage;
  return { buffer: resources.buffer('metered', METERED.size, STORAGE | UNIFORM | COPY_SRC), isTaken: false };
}

export interface MeteredShot {
  readonly rays: CameraRays;
  readonly bounds: Box;
  /** The view's. */
  readonly origin: Vec3;
  /** Without any, the exposure settles at once. */
  readonly elapsed: number | undefined;
}

/** Makes the exposure follow the scene, on the GPU and without read-back. */
export class LightMeter {
  readonly #queue: GPUQueue;
  readonly #environment: Environment;
  readonly #kernels: MeterKernels;
  readonly #aim: GPUBuffer;
  readonly #ownGroups: readonly GPUBindGroup[];
  readonly #lights: Bindings<string>;
  readonly #reading: Reading;

  constructor(resources: Resources, kernels: MeterKernels, environment: Environment, reading: Reading) {
    const { device } = resources;
    this.#queue = device.queue;
    this.#environment = environment;
    this.#kernels = kernels;
    this.#reading = reading;
    this.#aim = resources.uniform('meter aim', METER_AIM.size);
    this.#ownGroups = [
      new Bindings(device, group, 'compute').of({
        aim: this.#aim,
        readings: resources.storage('meter readings', 4 * constants.METER_RAYS),
      }),
      new Bindings(device, readingGroup, 'compute').of({ reading: reading.buffer }),
    ];
    this.#lights = new Bindings(device, LIGHTS_GROUP, 'compute');
  }

  encode(encoder: GPUCommandEncoder, { rays, bounds, origin, elapsed }: MeteredShot, timer?: PassTimer): void {
    const aim = {
      ...rays,
      origin,
      start: subtract(raysNear(rays, bounds).start, origin),
      isParallel: Number(rays.isParallel),
      adaptation: elapsed && this.#reading.isTaken ? 1 - Math.exp(-elapsed / ADAPTATION_SECONDS) : 1,
    };
    this.#reading.isTaken = true;
    this.#queue.writeBuffer(this.#aim, 0, METER_AIM.pack(aim));
    const pass = encoder.beginComputePass(timedPass('light meter', timer));
    this.#ownGroups.forEach((bindGroup, index) => pass.setBindGroup(index, bindGroup));
    this.#lights.set(pass, this.#environment.bound);
    const terms = GENERAL_TERMS[generalKindOf(this.#environment.terms)];
    for (const pipeline of [this.#kernels.get('meterRay', terms), this.#kernels.get('setExposure')]) {
      pass.setPipeline(pipeline);
      pass.dispatchWorkgroups(1);
    }
    pass.end();
  }

  invalidate(): void {
    this.#reading.isTaken = false;
  }
}
