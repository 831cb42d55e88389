import type { Camera, Vec3 } from 'fulgur';
import { vec3d } from 'wgpu-matrix';
import { Clearance, EYE_HEIGHT, type Surroundings } from './clearance.js';
import { pick } from './picking.js';
import { clamp, directionOf, MAX_PITCH, plus } from './space.js';

export interface Setting extends Partial<Surroundings> {
  readonly camera: Camera;
  /** How far the eye may zoom out. Default 5,000. */
  readonly maxDistance?: number;
}

const MIN_DISTANCE = 0.5;

/** A camera on an arm about a pivot. The eye leaves the end of the arm where that is not in the open. */
export class Viewpoint {
  readonly #setting: Setting;
  readonly #clearance: Clearance | undefined;
  #eye: Vec3;
  #pivot: Vec3;
  #distance = 1;
  #yaw = 0;
  #pitch = 0;
  /** The eye is not on the arm, as at first or when it was raised, and looks straight at the pivot. */
  #isOffArm = true;

  constructor(setting: Setting) {
    const { camera, world, bounds, isLandscape, room } = setting;
    this.#setting = setting;
    this.#clearance = world && bounds && new Clearance({ world, bounds, isLandscape, room });
    this.#eye = camera.position;
    this.#pivot = camera.target;
    this.#layArm();
  }

  get camera(): Camera {
    const { fieldOfView } = this.#setting.camera;
    const target = this.#isOffArm ? this.#pivot : plus(this.#eye, this.#forward, this.#distance);
    return { position: this.#eye, target, fieldOfView };
  }

  /** Swings the eye about the pivot, by radians. */
  orbit(right: number, up: number): void {
    const before = [this.#yaw, this.#pitch];
    // An eye that the ground holds above the pivot cannot swing lower.
    const isGrounded = this.#isOffArm && this.#eye[1] > this.#pivot[1] && this.#pitch > 0;
    this.#turn(right, isGrounded ? Math.min(up, 0) : up);
    if (!this.#settle()) [this.#yaw, this.#pitch] = before;
  }

  /** Turns the eye where it is, by radians. */
  look(right: number, up: number): void {
    this.#layArm();
    this.#turn(right, up);
    this.#pivot = this.camera.target;
  }

  /** Above 1 to move away. What is seen in `direction`, by default straight ahead, keeps its place in the picture. */
  zoom(factor: number, direction?: Vec3): void {
    this.#layArm();
    const toAnchor = this.#toAnchor(direction ?? this.#forward);
    const depth = vec3d.dot([...toAnchor], [...this.#forward]);
    const { maxDistance = 5000 } = this.#setting;
    const distance = clamp(depth * factor, Math.min(depth, MIN_DISTANCE), Math.max(depth, maxDistance));
    const offset = plus([0, 0, 0], toAnchor, 1 - distance / depth);
    const before = [this.#pivot, this.#distance] as const;
    this.#distance = Math.max(distance, MIN_DISTANCE);
    // Going straight is how the eye gets in under a roof.
    if (factor < 1) return this.#glide(offset);
    this.#pivot = plus(plus(this.#eye, offset), this.#forward, this.#distance);
    if (!this.#settle()) [this.#pivot, this.#distance] = before;
  }

  /** Moves across the picture, by shares of its height. */
  pan(right: number, up: number): void {
    this.#layArm();
    const upward = [...vec3d.cross([...this.#right], [...this.#forward])];
    this.#glide(plus(plus([0, 0, 0], this.#right, right * this.#distance), upward, up * this.#distance));
  }

  /** Moves by cells. */
  fly(ahead: number, right: number, up: number): void {
    this.#layArm();
    this.#glide(plus(plus([0, up, 0], this.#right, right), this.#forward, ahead));
  }

  get #forward(): Vec3 {
    return directionOf(this.#yaw, this.#pitch);
  }

  get #right(): Vec3 {
    return [Math.cos(this.#yaw), 0, Math.sin(this.#yaw)];
  }

  /** From the eye to the block in a direction or, where there is none, to the point that is as deep as the pivot. */
  #toAnchor(direction: Vec3): Vec3 {
    const { world, bounds } = this.#setting;
    const hit = world && bounds && pick({ world, bounds }, { origin: this.#eye, direction });
    const toHit = hit && plus(hit.point, this.#eye, -1);
    // The eye may touch glass or water, and would then not move at all.
    if (toHit && Math.hypot(...toHit) > 0.1) return toHit;
    return plus([0, 0, 0], direction, this.#distance / vec3d.dot([...direction], [...this.#forward]));
  }

  /** Makes the arm what the eye now sees along, and as long as walls have left it. The picture stays the same. */
  #layArm(): void {
    const [x, y, z] = plus(this.camera.target, this.#eye, -1);
    this.#distance = Math.max(MIN_DISTANCE, vec3d.distance([...this.#eye], [...this.#pivot]));
    this.#yaw = Math.atan2(x, -z);
    this.#pitch = Math.atan2(y, Math.hypot(x, z));
    this.#isOffArm = false;
    this.#pivot = this.camera.target;
  }

  #onArm(distance: number): Vec3 {
    return plus(this.#pivot, this.#forward, -distance);
  }

  #turn(right: number, up: number): void {
    this.#yaw += right;
    this.#pitch = clamp(this.#pitch + up, -MAX_PITCH, MAX_PITCH);
  }

  #glide(offset: Vec3): void {
    this.#eye = this.#clearance?.glide(this.#eye, offset) ?? plus(this.#eye, offset);
    this.#pivot = this.camera.target;
  }

  /** Outdoors the eye rises over what is in its way, and indoors it moves in. Returns false if there is no room. */
  #settle(): boolean {
    const [clearance, wanted] = [this.#clearance, this.#onArm(this.#distance)];
    const isIndoors = clearance?.isUnderRoof(this.#eye) ?? false;
    const eye = clearance ? (isIndoors ? this.#roomOnArm(clearance) : this.#overSkyline(clearance, wanted)) : wanted;
    if (!eye) return false;
    this.#eye = eye;
    this.#isOffArm = !isIndoors && eye[1] > wanted[1] + 1e-6;
    return true;
  }

  /** An eye that was flown in below the skyline, as into a street, may stay as far below it, and so does not leap. */
  #overSkyline(clearance: Clearance, wanted: Vec3): Vec3 {
    const dip = clearance.lift(this.#eye, this.#pivot)[1] - this.#eye[1];
    const lifted = clearance.lift(wanted, this.#pivot);
    const low = lifted.with(1, Math.max(wanted[1], lifted[1] - dip));
    return clearance.isClear(low) && !clearance.isUnderRoof(low) ? low : lifted;
  }

  #roomOnArm(clearance: Clearance): Vec3 | undefined {
    const lowest = Math.min(clearance.floorUnder(this.#eye) + EYE_HEIGHT, this.#eye[1]);
    for (let distance = this.#distance; distance >= MIN_DISTANCE; distance -= 0.1) {
      const [x, y, z] = this.#onArm(distance);
      const eye = [x, Math.max(y, lowest), z];
      // A pillar right in front would fill the picture.
      const inSight = [0, 1, 2, 3].filter((ahead) => ahead <= distance / 3);
      if (clearance.isInBounds(eye) && inSight.every((ahead) => clearance.isClear(plus(eye, this.#forward, ahead))))
        return eye;
    }
    return undefined;
  }
}
