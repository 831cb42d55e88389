import { constants } from '../../wgsl/bounce/field.wgsl';
import type { Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import { ALL_SOURCES } from './brick.js';
import { CpuField } from './cpu-field.js';
import { CPU_KERNELS } from './cpu-kernels.js';
import { numbersOf, totalsOf, type BlockFace } from './face-values.js';
import { checkBounceOptions, checkState, type BouncedLightOptions, type BounceState } from './options.js';
import { strideOf, type Plan } from './plan.js';
import { BouncePlanner } from './planner.js';
import { KEY_WORDS } from './scan.js';

const MAX_FACES = 2 ** 22;

/** `BouncedLight` without a GPU. It casts the same rays, one at a time. */
export class CpuBouncedLight {
  readonly #planner: BouncePlanner;
  readonly #field: CpuField;
  readonly #raysPerFrame: number;

  constructor(options: BouncedLightOptions) {
    const settings = checkBounceOptions(options, false);
    this.#planner = new BouncePlanner(settings, MAX_FACES);
    this.#field = new CpuField(settings.world, this.#planner.window);
    this.#raysPerFrame = settings.raysPerFrame;
  }

  get bounds(): Box {
    return this.#planner.bounds;
  }

  set(state: BounceState): void {
    this.#planner.state = checkState(state);
  }

  moveTo(origin: Vec3): void {
    this.#planner.moveTo(origin);
  }

  /** Solves until the light has settled. */
  update(): void {
    while (!this.#planner.settled) this.#carryOut(this.#planner.plan(this.#raysPerFrame)!);
  }

  /** Settles first. */
  readFaces(faces: readonly BlockFace[]): Float32Array {
    this.update();
    return totalsOf(this.#field.faces, numbersOf(faces, this.#planner), this.#planner.state);
  }

  /** What `bounceOnFace` gives in the middle of each face, smoothed and without the sun's direct light. Settles first. */
  sampleFaces(faces: readonly BlockFace[]): Float32Array {
    this.update();
    return totalsOf(this.#field.faces, numbersOf(faces, this.#planner), this.#planner.state, true);
  }

  #carryOut(plan: Plan): void {
    const [field, { moves, steps, work }] = [this.#field, plan];
    field.reserve();
    field.window.changedColumns.length = 0;
    for (const { firstFace, keys } of moves) field.keys.set(keys, KEY_WORDS * firstFace);
    for (const step of steps) {
      const [dispatch, stride] = [{ ...step, field, plan, tick: this.#planner.tick }, strideOf(step.kernel)];
      for (let place = step.first; place < step.first + stride * step.count; place += stride) {
        const word = work[place];
        CPU_KERNELS[step.kernel](dispatch, {
          at: word % 2 ** constants.SOURCES_SHIFT,
          sources: (word >>> constants.SOURCES_SHIFT) & ALL_SOURCES,
          isSheltered: word >= constants.IS_SHELTERED,
          extras: work.subarray(place + 1, place + stride),
        });
      }
    }
  }
}
