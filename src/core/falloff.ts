// The twin of wgsl/core/falloff.wgsl.
import { constants } from '../../wgsl/core/falloff.wgsl';
import { saturate } from './scalar.js';
import { dot, length, type Vec3 } from './vector.js';

export function pointFalloff(toLight: Vec3, range: number): number {
  const squared = dot(toLight, toLight);
  return saturate(1 - squared / range ** 2) ** 2 / (1 + constants.POINT_SOFTENING * squared);
}

/** 0 for a light behind the surface. */
export const pointFacing = (normal: Vec3, toLight: Vec3): number =>
  Math.sqrt(saturate(dot(normal, toLight) / Math.max(length(toLight), 1e-3)));
