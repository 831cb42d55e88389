// An upright box that walks, swims or flies: the player, and each animal.
import type { ShapeBox, Vec3 } from 'fulgur';
import { fillingAt, isWater, shifted, sweep, type Land } from './obstacles.js';

export interface Intent {
  /** The wanted speeds along x and z, in blocks a second. */
  readonly x: number;
  readonly z: number;
  /** Above 0 jumps or swims up, and below 0 dives. In flight it is the wanted speed upward. */
  readonly rise: number;
}

const TICK_SECONDS = 1 / 60;
const GRAVITY = 28;
const JUMP_SPEED = 8.8;
const FASTEST_FALL = 50;
const SWIM = { share: 0.6, stroke: 3.2, float: 0.9 };
/** How soon the wanted speed is reached, as rates a second. */
const GRIP = { ground: 16, air: 5, water: 6, flight: 7, step: 12 };
/** Tried in turn, since under a low ceiling a slab fits where a block does not. A swimmer hauls out higher. */
const STEPS = { walking: [0.55, 1.05], swimming: [0.55, 1.05, 2.05] };

export const approach = (value: number, wanted: number, rate: number, seconds: number): number =>
  wanted + (value - wanted) * Math.exp(-rate * seconds);

export class Body {
  /** The middle of the soles. */
  position: Vec3;
  velocity = [0, 0, 0];
  isFlying = false;
  isGrounded = false;
  isSwimming = false;
  readonly #shape: ShapeBox;
  /** How far the drawn body still lags below a step that it has taken at once. */
  #stepLag = 0;

  constructor(position: Vec3, width: number, height: number) {
    this.position = position;
    this.#shape = { min: [-width / 2, 0, -width / 2], max: [width / 2, height, width / 2] };
  }

  get box(): ShapeBox {
    return shifted(this.#shape, this.position);
  }

  /** Where to draw it, so that it glides up steps. */
  get shownPosition(): Vec3 {
    return this.position.with(1, this.position[1] - this.#stepLag);
  }

  get groundSpeed(): number {
    return Math.hypot(this.velocity[0], this.velocity[2]);
  }

  get isMoving(): boolean {
    const isFalling = !this.isGrounded && !this.isFlying && !this.isSwimming;
    return isFalling || Math.hypot(...this.velocity) > 0.02 || this.#stepLag > 0.005;
  }

  /** In short ticks, so that it moves the same at any frame rate. */
  advance(land: Land, intent: Intent, elapsed: number): void {
    const ticks = Math.ceil(elapsed / TICK_SECONDS);
    const seconds = elapsed / ticks;
    for (let tick = 0; tick < ticks; tick++) {
      this.#accelerate(land, intent, seconds);
      // Half of gravity on each side of the move makes a jump's arc exact for ticks of any length.
      this.#fall(seconds / 2);
      this.#move(land, seconds);
      if (!this.isGrounded) this.#fall(seconds / 2);
    }
  }

  #accelerate(land: Land, { x, z, rise }: Intent, seconds: number): void {
    const { velocity, position } = this;
    const waist = position[1] + this.#shape.max[1] / 2;
    const around = fillingAt(land, position.with(1, waist));
    const surface = Math.floor(waist) + (around.level ?? 1);
    this.isSwimming = !this.isFlying && isWater(around) && waist < surface;
    const grip = GRIP[this.isFlying ? 'flight' : this.isSwimming ? 'water' : this.isGrounded ? 'ground' : 'air'];
    const share = this.isSwimming ? SWIM.share : 1;
    velocity[0] = approach(velocity[0], share * x, grip, seconds);
    velocity[2] = approach(velocity[2], share * z, grip, seconds);
    if (this.isFlying) velocity[1] = approach(velocity[1], rise, grip, seconds);
    else if (this.isSwimming) {
      // The lift fades just below the surface, where a swimmer comes to rest without bobbing.
      const isDeep = isWater(fillingAt(land, position.with(1, waist + 1)));
      const lift = isDeep ? SWIM.float : Math.min(SWIM.float, 1.5 * (surface - 0.1 - waist));
      velocity[1] = approach(velocity[1], rise === 0 ? lift : Math.sign(rise) * SWIM.stroke, grip, seconds);
    } else if (this.isGrounded && rise > 0) velocity[1] = JUMP_SPEED;
  }

  #fall(seconds: number): void {
    if (!this.isFlying && !this.isSwimming)
      this.velocity[1] = Math.max(this.velocity[1] - GRAVITY * seconds, -FASTEST_FALL);
  }

  #move(land: Land, seconds: number): void {
    this.#stepLag = approach(this.#stepLag, 0, GRIP.step, seconds);
    for (const axis of [1, 0, 2]) {
      const wanted = this.velocity[axis] * seconds;
      const reached = sweep(land, this.box, axis, wanted);
      if (axis === 1) this.isGrounded = wanted < 0 && reached !== wanted;
      else if (reached !== wanted && this.#stepUp(land, axis, wanted)) continue;
      this.position = this.position.with(axis, this.position[axis] + reached);
      if (reached !== wanted) this.velocity[axis] = 0;
    }
  }

  #stepUp(land: Land, axis: number, distance: number): boolean {
    // Hanging back until the last step is nearly shown keeps the eye out of a steep slope.
    if (this.#stepLag > 0.55) return false;
    for (const step of this.isSwimming ? STEPS.swimming : this.isGrounded ? STEPS.walking : []) {
      const lift = sweep(land, this.box, 1, step);
      const offset = [0, lift, 0];
      if (sweep(land, shifted(this.box, offset), axis, distance) !== distance) continue;
      offset[axis] = distance;
      offset[1] += sweep(land, shifted(this.box, offset), 1, -lift);
      this.position = this.position.map((value, along) => value + offset[along]);
      this.#stepLag += offset[1];
      return true;
    }
    return false;
  }
}
