import type { Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import { CpuField } from './cpu-field.js';
import { CPU_KERNELS } from './cpu-kernels.js';
import { numbersOf, SHOWN, totalsOf, type BlockFace } from './face-values.js';
import { checkBounceOptions, type BouncedLightOptions, type BounceState } from './options.js';
import { BouncePlanner } from './planner.js';
import { KEY_WORDS } from './scan.js';

const MAX_FACES = 2 ** 22;

/** The twin of `BouncedLight`. It casts the same rays, one at a time. */
export class CpuBouncedLight {
  readonly #planner: BouncePlanner;
  readonly #field: CpuField;

  constructor(options: BouncedLightOptions) {
    const settings = checkBounceOptions(options, false);
    this.#planner = new BouncePlanner(settings, MAX_FACES);
    this.#field = new CpuField(settings.world, this.#planner.window);
  }

  get bounds(): Box {
    return this.#planner.bounds;
  }

  set(state: BounceState): void {
    this.#planner.set(state);
  }

  moveTo(origin: Vec3): void {
    this.#planner.moveTo(origin);
  }

  /** Solves until the light has settled. */
  update(): void {
    const field = this.#field;
    for (let plan = this.#planner.plan(); plan; plan = this.#planner.plan()) {
      const { moves, steps, work, clusters } = plan;
      field.reserve();
      field.window.changedColumns.length = 0;
      for (const { firstFace, keys } of moves) field.keys.set(keys, KEY_WORDS * firstFace);
      for (const step of steps) {
        const dispatch = { ...step, field, clusters, tick: this.#planner.tick };
        const stride = step.kernel === 'moveFaces' || step.kernel === 'castAtLamps' ? 2 : 1;
        for (let at = step.first; at < step.first + stride * step.count; at += stride)
          CPU_KERNELS[step.kernel](dispatch, work[at], work[at + 1]);
      }
    }
  }

  /** Settles first. */
  readFaces(faces: readonly BlockFace[]): Float32Array {
    this.update();
    return totalsOf(this.#field.faces, numbersOf(faces, this.#planner), this.#planner.state);
  }

  /** What `bounceOnFace` gives in the middle of each face, smoothed and without the sun's direct light. Settles first. */
  sampleFaces(faces: readonly BlockFace[]): Float32Array {
    this.update();
    return totalsOf(this.#field.faces, numbersOf(faces, this.#planner), this.#planner.state, SHOWN);
  }
}
