import { group as environmentGroup } from '../../wgsl/renderer/environment.wgsl';
import shader, { constants, group, METER_AIM } from '../../wgsl/renderer/meter.wgsl';
import { group as readingGroup } from '../../wgsl/renderer/metered.wgsl';
import type { Box } from '../core/box.js';
import type { CameraRays } from '../core/camera-rays.js';
import { subtract, type Vec3 } from '../core/vector.js';
import { Bindings, only } from '../gpu/bindings.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { awaitAll, computePipeline } from '../gpu/pipelines.js';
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

interface Steps {
  /** For each of `GENERAL_TERMS`. */
  readonly meterRay: readonly GPUComputePipeline[];
  readonly setExposure: GPUComputePipeline;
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
  readonly #steps: Steps;
  readonly #aim: GPUBuffer;
  readonly #ownGroups: readonly GPUBindGroup[];
  readonly #lights: Bindings<string>;
  #hasReading = false;

  static async create(resources: Resources, environment: Environment): Promise<LightMeter> {
    const { device } = resources;
    const module = device.createShaderModule(shader);
    const compile = (entryPoint: string, given: Record<string, number> = {}): Promise<GPUComputePipeline> =>
      computePipeline(device, { module, entryPoint, constants: given }, [group, readingGroup, LIGHTS_GROUP]);
    const steps = await awaitAll({
      meterRay: Promise.all(GENERAL_TERMS.map((TERMS) => compile('meterRay', { TERMS }))),
      setExposure: compile('setExposure'),
    });
    return new LightMeter(resources, steps, environment);
  }

  private constructor(resources: Resources, steps: Steps, environment: Environment) {
    const { device } = resources;
    this.#queue = device.queue;
    this.#environment = environment;
    this.#steps = steps;
    this.#aim = resources.uniform('meter aim', METER_AIM.size);
    this.#ownGroups = [
      new Bindings(device, group, 'compute').of({
        aim: this.#aim,
        readings: resources.storage('meter readings', 4 * constants.METER_RAYS),
      }),
      new Bindings(device, readingGroup, 'compute').of({ reading: environment.metered }),
    ];
    this.#lights = new Bindings(device, LIGHTS_GROUP, 'compute');
  }

  fork(resources: Resources, environment: Environment): LightMeter {
    return new LightMeter(resources, this.#steps, environment);
  }

  encode(encoder: GPUCommandEncoder, { rays, bounds, origin, elapsed }: MeteredShot, timer?: PassTimer): void {
    const aim = {
      ...rays,
      origin,
      start: subtract(raysNear(rays, bounds).start, origin),
      isParallel: Number(rays.isParallel),
      adaptation: elapsed && this.#hasReading ? 1 - Math.exp(-elapsed / ADAPTATION_SECONDS) : 1,
    };
    this.#hasReading = true;
    this.#queue.writeBuffer(this.#aim, 0, METER_AIM.pack(aim));
    const pass = encoder.beginComputePass(timedPass('light meter', timer));
    this.#ownGroups.forEach((bindGroup, index) => pass.setBindGroup(index, bindGroup));
    this.#lights.set(pass, this.#environment.bound);
    const { meterRay, setExposure } = this.#steps;
    for (const pipeline of [meterRay[generalKindOf(this.#environment.terms)], setExposure]) {
      pass.setPipeline(pipeline);
      pass.dispatchWorkgroups(1);
    }
    pass.end();
  }

  invalidate(): void {
    this.#hasReading = false;
  }
}
