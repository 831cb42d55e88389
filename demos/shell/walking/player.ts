import type { Camera, Ray, Vec3 } from 'fulgur';
import { clamp, directionOf, MAX_PITCH } from '../space.js';
import { Body } from './body.js';
import { obstaclesIn, type Land } from './obstacles.js';
import type { Spell } from './steering.js';

export const FIELD_OF_VIEW = 68;
const SIZE = { width: 0.6, height: 1.8, eye: 1.62 };
const SPEED = { walk: 4.4, run: 7.5 };
const TURN_RADIANS_PER_SECOND = 1.8;
/** From any higher the land would be lost in the haze. */
const CEILING = 110;

export class Player {
  readonly body = new Body([0, 0, 0], SIZE.width, SIZE.height);
  /** Radians, clockwise from -z as seen from above. */
  yaw = 0;
  pitch = 0;
  flyingSpeed = 14;
  /** Blocks walked, for the swing of the hand. */
  stride = 0;

  get eye(): Vec3 {
    const [x, y, z] = this.body.shownPosition;
    return [x, y + SIZE.eye, z];
  }

  get gaze(): Ray {
    return { origin: this.eye, direction: directionOf(this.yaw, this.pitch) };
  }

  get camera(): Camera {
    const { origin, direction } = this.gaze;
    const target = origin.map((value, axis) => value + 16 * direction[axis]);
    return { position: origin, target, fieldOfView: FIELD_OF_VIEW };
  }

  turn(right: number, up: number): void {
    this.yaw += right;
    this.pitch = clamp(this.pitch + up, -MAX_PITCH, MAX_PITCH);
  }

  /** At the first height from there upward that has room, since something may have been built on the spot. */
  standAt(land: Land, position: Vec3): void {
    const { body } = this;
    Object.assign(body, { position, velocity: [0, 0, 0], isGrounded: false });
    while (body.position[1] < CEILING && obstaclesIn(land, body.box).length > 0)
      body.position = body.position.with(1, Math.floor(body.position[1]) + 1);
  }

  advance(land: Land, { steering, seconds }: Spell): void {
    const { ahead, right, up, turnRight, turnUp, run } = steering;
    this.turn(turnRight * TURN_RADIANS_PER_SECOND * seconds, turnUp * TURN_RADIANS_PER_SECOND * seconds);
    const { body, yaw } = this;
    const pace = body.isFlying ? this.flyingSpeed : run > 0 && !body.isSwimming ? SPEED.run : SPEED.walk;
    const speed = pace / Math.max(1, Math.hypot(ahead, right));
    const intent = {
      x: speed * (ahead * Math.sin(yaw) + right * Math.cos(yaw)),
      z: speed * (right * Math.sin(yaw) - ahead * Math.cos(yaw)),
      rise: up > 0 && body.position[1] > CEILING ? 0 : up * Math.min(0.7 * pace, 16),
    };
    body.advance(land, intent, seconds);
    if (body.isGrounded) this.stride += body.groundSpeed * seconds;
  }
}
