import shader from '../../wgsl/grid/trace.wgsl';
import { checkBox, copyBox, type Box } from '../core/box.js';
import { checkCell } from '../core/checks.js';
import type { Vec3 } from '../core/vector.js';
import { checkEncoding } from '../gpu/call-checks.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import { checkTracerOptions, type TracerOptions } from './tracer-options.js';
import { Grid } from './grid.js';
import { TraceLayer } from './trace-layer.js';
import { checkVolumeFits } from './volume.js';

/** WGSL to put before your own: `trace`, with its `TraceRay`, `TraceHit` and `TraceWindow`. It declares no bindings. */
export const tracingWgsl: string = shader.code;

/**
 * Holds a box of a world on the GPU, so that your shaders can cast rays through it with `tracingWgsl`.
 *
 * @example
 * const tracer = await Tracer.create(device, { world, bounds });
 * tracer.encode(encoder); // In each frame, before you cast.
 * // Bind these, and pass them to `trace` in this order.
 * const { brickTexture, idTexture, opticsTexture, windowBuffer } = tracer;
 */
export class Tracer {
  readonly #resources: Resources;
  readonly #layer: TraceLayer;
  #bounds: Box;

  /** `grid` is the renderer's. A part that is created alone makes its own. */
  static async create(device: GPUDevice, options: TracerOptions, /** @internal */ grid?: Grid): Promise<Tracer> {
    const window = checkTracerOptions(options);
    return buildPart(device, 'Tracer', async (resources) => {
      checkVolumeFits(device, window.bounds, 0);
      const layer = (grid ?? new Grid(resources, window)).layer(TraceLayer);
      await layer.widen(0);
      return new Tracer(resources, layer, window.bounds);
    });
  }

  private constructor(resources: Resources, layer: TraceLayer, bounds: Box) {
    this.#resources = resources;
    this.#layer = layer;
    this.#bounds = bounds;
  }

  get bounds(): Box {
    return copyBox(this.#bounds);
  }

  /** A `texture_3d<u32>`. */
  get brickTexture(): GPUTexture {
    return this.#layer.bound.bricks;
  }

  /** A `texture_3d<u32>`. */
  get idTexture(): GPUTexture {
    return this.#layer.bound.blockIds;
  }

  /** A `texture_2d<u32>`. An `encode` may replace it by a larger one. */
  get opticsTexture(): GPUTexture {
    return this.#layer.bound.optics;
  }

  /** A `TraceWindow` uniform. */
  get windowBuffer(): GPUBuffer {
    return this.#layer.bound.traceWindow;
  }

  /** Slides the bounds to a new origin. */
  moveTo(origin: Vec3): void {
    this.#bounds = checkBox('bounds', { origin: checkCell('origin', origin), size: this.#bounds.size });
  }

  /** Takes in edits and moves, for the rays that this encoder casts. It only uploads, so a dropped encoder loses nothing. */
  encode(encoder: GPUCommandEncoder): void {
    this.#resources.checkAlive();
    checkEncoding(encoder);
    this.#layer.follow(this.#bounds.origin);
  }

  /** GPU memory held. */
  get byteLength(): number {
    return this.#resources.byteLength;
  }

  destroy(): void {
    this.#resources.destroy();
  }
}
