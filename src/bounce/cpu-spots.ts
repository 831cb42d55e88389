// The twin of wgsl/bounce/spots.wgsl.
import { clamp, saturate } from '../core/scalar.js';
import { add, cross, distance, dot, normalize, scale, subtract, type Vec3 } from '../core/vector.js';
import { pointOn, type CpuField, type Face } from './cpu-field.js';

export interface Ball {
  readonly middle: Vec3;
  readonly radius: number;
}

const FAINTEST = 107 << 2;
const float = /* @__PURE__ */ new Float32Array(1);
const floatBits = /* @__PURE__ */ (() => new Uint32Array(float.buffer))();

export function spotAt(field: CpuField, cell: Vec3, brightness: number): number {
  float[0] = brightness;
  const level = clamp((floatBits[0] >>> 21) - FAINTEST, 0, 255);
  const [x, y, z] = add(field.window.box.origin, cell).map((value) => value & 255);
  return level > 0 ? ((level << 24) | (z << 16) | (y << 8) | x) >>> 0 : 0;
}

/** Undefined where the shader's has a radius of 0. */
export function ballOf(field: CpuField, spot: number, radius: number, face: Face): Ball | undefined {
  const own = add(field.window.box.origin, face.cell);
  const middle = own.map((value, axis) => (((spot >>> (8 * axis)) - value + 128) & 255) - 127.5);
  const whole = { ...face, low: [0, 0], high: [1, 1] };
  return spot !== 0 && distance(middle, pointOn(whole, [0.5, 0.5])) > radius + 0.75 ? { middle, radius } : undefined;
}

export function meetsBall({ middle, radius }: Ball, start: Vec3, direction: Vec3): boolean {
  const toMiddle = subtract(middle, start);
  const along = dot(toMiddle, direction);
  return along > 0 && dot(toMiddle, toMiddle) - along * along < radius * radius;
}

export function towardsBall(
  { middle, radius }: Ball,
  start: Vec3,
  [out, turn]: readonly number[],
): { direction: Vec3; solidAngle: number } {
  const toMiddle = subtract(middle, start);
  const axis = normalize(toMiddle);
  const squaredSine = (radius * radius) / dot(toMiddle, toMiddle);
  const cap = squaredSine / (1 + Math.sqrt(saturate(1 - squaredSine)));
  const [drop, around] = [out * cap, 2 * Math.PI * (turn - 0.5)];
  const u = normalize(cross(axis, Math.abs(axis[1]) > 0.8 ? [1, 0, 0] : [0, 1, 0]));
  const sideways = add(scale(u, Math.cos(around)), scale(cross(axis, u), Math.sin(around)));
  const direction = add(scale(sideways, Math.sqrt(drop * (2 - drop))), scale(axis, 1 - drop));
  return { direction, solidAngle: 2 * Math.PI * cap };
}
