// How new light comes into the picture: it eases in, and it is shown only within a ball in which no brick lacks it.
import { constants } from '../../wgsl/bounce/index.wgsl';
import { distance, lerp, type Vec3 } from '../core/vector.js';
import type { Brick } from './brick.js';
import type { Plan } from './plan.js';

const { BOUNCE_FADE } = constants;

export class Showing {
  centre: Vec3;
  radius = 0;
  #wanted: { centre: Vec3; radius: number };
  /** Encodes until the ball is as wanted, and until all first light has faded in. */
  #ballLeft = 0;
  #fadeLeft = 0;
  #extent = 0;
  /** With the encodes that each has left. */
  readonly #easing = new Map<Brick, number>();

  constructor(centre: Vec3) {
    this.centre = centre;
    this.#wanted = { centre, radius: 0 };
  }

  get isSettled(): boolean {
    return this.#ballLeft + this.#fadeLeft + this.#easing.size === 0;
  }

  get wantedRadius(): number {
    return this.#wanted.radius;
  }

  /** A brick has been blurred. */
  show(brick: Brick): void {
    this.#easing.set(brick, BOUNCE_FADE);
    this.#fadeLeft = BOUNCE_FADE + 1;
  }

  /** `extent` is the distance past which the window has no cell. */
  aim(centre: Vec3, radius: number, extent: number): void {
    const isAlike = radius === Infinity || distance(centre, this.#wanted.centre) === 0;
    if (isAlike && radius === this.#wanted.radius) return;
    // An endless ball is eased as one that just holds the window.
    if (this.radius === Infinity) [this.centre, this.radius] = [centre, extent];
    this.#wanted = { centre, radius };
    this.#extent = extent;
    this.#ballLeft = BOUNCE_FADE;
  }

  advance(plan: Plan): void {
    this.#fadeLeft = Math.max(this.#fadeLeft - 1, 0);
    if (this.#ballLeft > 0) {
      const share = 1 / this.#ballLeft--;
      const { centre, radius } = this.#wanted;
      this.centre = lerp(this.centre, centre, share);
      this.radius = share === 1 ? radius : this.radius + (Math.min(radius, this.#extent) - this.radius) * share;
    }
    plan.begin({ kernel: 'ease', solve: 0, rays: 0, seed: 0 });
    for (const [brick, left] of this.#easing) {
      if (brick.isHeld && brick.faceCount > 0) plan.addEase(brick, left);
      if (left > 1) this.#easing.set(brick, left - 1);
      else this.#easing.delete(brick);
    }
  }
}
