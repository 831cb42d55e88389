import { checkBox, copyBox, type Box } from '../core/box.js';
import { checkCell, checkNumber, checkVec3 } from '../core/checks.js';
import { checkFields } from '../core/fields.js';
import type { Vec3 } from '../core/vector.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { traceWith, type TraceHit, type TraceRay } from './cpu-trace.js';
import { checkTracerOptions, type TracerOptions } from './tracer-options.js';

/** Farther from `origin`, a float cannot tell one cell from the next. */
const MAX_START = 2 ** 20;
const MAX_DIRECTION = 2 ** 20;

/**
 * Casts rays through the world as it is now, with the same hits as `Tracer` and no GPU.
 *
 * @example
 * const tracer = new CpuTracer({ world, bounds });
 * const hit = tracer.trace({ origin: [0, 1, 0], start: [0.5, 0.5, 0.5], direction: [1, 0, 0], farthest: 10 });
 * const canSee = !hit.isHit;
 */
export class CpuTracer {
  readonly #world: VoxelWorld;
  #bounds: Box;

  constructor(options: TracerOptions) {
    const { world, bounds } = checkTracerOptions(options);
    this.#world = world;
    this.#bounds = bounds;
  }

  get bounds(): Box {
    return copyBox(this.#bounds);
  }

  moveTo(origin: Vec3): void {
    this.#bounds = checkBox('bounds', { origin: checkCell('origin', origin), size: this.#bounds.size });
  }

  /** The first thing that stops a ray, whose points are `origin + start + direction × distance`. */
  trace(ray: TraceRay): TraceHit {
    checkFields('ray', ray, { origin: 'other', start: 'other', direction: 'other', farthest: 'number' });
    const checked = {
      origin: checkCell('ray.origin', ray.origin),
      start: checkVec3('ray.start', ray.start, -MAX_START, MAX_START),
      direction: checkVec3('ray.direction', ray.direction, -MAX_DIRECTION, MAX_DIRECTION),
      farthest: checkNumber('ray.farthest', ray.farthest, 0),
    };
    return traceWith({ world: this.#world, window: this.#bounds }, checked, { flags: 0 });
  }
}
