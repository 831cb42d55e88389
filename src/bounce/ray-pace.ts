// Fits the rays of a frame to a time, by the GPU's own timestamps.
import { clamp } from '../core/scalar.js';
import type { PassTimer } from '../gpu/pass-timer.js';
import type { Resources } from '../gpu/resources.js';

const LEAST_RAYS = 2 ** 12;
/** Of the most rays, until a frame has been timed. */
const FIRST_SHARE = 0.25;
/** Kernels differ in what they make of their rays. A dear frame counts at once, and is forgotten by this factor for each timing. */
const FORGETTING = 0.9;
/** A frame with fewer of its rays than this is mostly overhead, and says little. */
const LEAST_TELLING_SHARE = 0.5;

/** The rays for the next frames, from the times of earlier ones. */
export class RayPace {
  readonly #mostRays: number;
  readonly #milliseconds: number;
  #millisecondsPerRay: number;

  constructor(mostRays: number, milliseconds: number) {
    this.#mostRays = mostRays;
    this.#milliseconds = milliseconds;
    this.#millisecondsPerRay = milliseconds / (FIRST_SHARE * mostRays);
  }

  get rays(): number {
    return clamp(Math.floor(this.#milliseconds / this.#millisecondsPerRay), LEAST_RAYS, this.#mostRays);
  }

  isTelling(rays: number): boolean {
    return rays >= LEAST_TELLING_SHARE * this.rays;
  }

  learn(rays: number, milliseconds: number): void {
    const least = this.#milliseconds / this.#mostRays;
    this.#millisecondsPerRay = Math.max(milliseconds / rays, FORGETTING * this.#millisecondsPerRay, least);
  }
}

/** Times one pass at a time, and never makes a frame wait. */
export class PaceTimer {
  readonly pace: RayPace;
  readonly #device: GPUDevice;
  readonly #queries: GPUQuerySet;
  readonly #resolved: GPUBuffer;
  readonly #readable: GPUBuffer;
  /** Of the pass that has been recorded and not yet read. */
  #rays = 0;
  #isReading = false;

  constructor(resources: Resources, pace: RayPace) {
    const { QUERY_RESOLVE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    this.pace = pace;
    this.#device = resources.device;
    this.#queries = resources.adopt(this.#device.createQuerySet({ type: 'timestamp', count: 2 }));
    this.#resolved = resources.buffer('timestamps', 16, QUERY_RESOLVE | COPY_SRC);
    this.#readable = resources.buffer('timestamps to read', 16, COPY_DST | MAP_READ);
  }

  /** For a pass of so many rays, if it is to be timed. A pass has one pair of timestamps, so the caller's timer is shared. */
  writesFor(label: string, rays: number, timer: PassTimer | undefined): GPUComputePassTimestampWrites | undefined {
    const isTelling = this.pace.isTelling(rays);
    if (timer) return timer.pass(label, (milliseconds) => isTelling && this.pace.learn(rays, milliseconds));
    if (this.#isReading) return undefined;
    // The pass that was timed has been submitted by now.
    if (this.#rays > 0) {
      // A device that is lost or destroyed has no time to tell.
      this.#read().catch(() => {});
      return undefined;
    }
    if (!isTelling) return undefined;
    this.#rays = rays;
    return { querySet: this.#queries, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 };
  }

  async #read(): Promise<void> {
    this.#isReading = true;
    const encoder = this.#device.createCommandEncoder();
    encoder.resolveQuerySet(this.#queries, 0, 2, this.#resolved, 0);
    encoder.copyBufferToBuffer(this.#resolved, 0, this.#readable, 0, 16);
    this.#device.queue.submit([encoder.finish()]);
    await this.#readable.mapAsync(GPUMapMode.READ);
    const [start, end] = new BigInt64Array(this.#readable.getMappedRange());
    this.#readable.unmap();
    if (end >= start) this.pace.learn(this.#rays, Number(end - start) / 1e6);
    this.#rays = 0;
    this.#isReading = false;
  }
}
