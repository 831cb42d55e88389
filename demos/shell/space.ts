import type { Box, Vec3 } from 'fulgur';

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

export const plus = (a: Vec3, b: Vec3, times = 1): Vec3 => a.map((value, axis) => value + times * b[axis]);

export const isInBox = ({ origin, size }: Box, point: Vec3): boolean =>
  point.every((value, axis) => value >= origin[axis] && value < origin[axis] + size[axis]);

/** In radians. Short of straight up or down, which has no bearing. */
export const MAX_PITCH = 1.55;

/** A unit vector. `yaw` is in radians, clockwise from -z as seen from above. */
export function directionOf(yaw: number, pitch: number): Vec3 {
  const level = Math.cos(pitch);
  return [Math.sin(yaw) * level, Math.sin(pitch), -Math.cos(yaw) * level];
}
