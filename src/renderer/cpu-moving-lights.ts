// The twin of wgsl/renderer/shading/moving_lights.wgsl, for a white matt surface.
import { constants } from '../../wgsl/renderer/shading/moving_lights.wgsl';
import { constants as terms } from '../../wgsl/renderer/shading/terms.wgsl';
import type { CheckedLight } from '../core/point-light.js';
import { saturate, smoothstep } from '../core/scalar.js';
import { add, dot, length, scale, subtract, type Vec3 } from '../core/vector.js';
import { floodCanStep } from '../flood/cpu-sampling.js';
import type { CpuFloodLight } from '../flood/cpu.js';

function pointFalloff(toLight: Vec3, range: number): number {
  const squared = dot(toLight, toLight);
  return saturate(1 - squared / range ** 2) ** 2 / (1 + constants.POINT_SOFTENING * squared);
}

export function pointVisibility(light: CpuFloodLight, start: Vec3, toLight: Vec3, radius: number): number {
  const spans = toLight.map((value) => Math.max(Math.abs(value), 1e-9));
  const steps = toLight.map((value) => (value >= 0 ? 1 : -1));
  let cell = start.map(Math.floor);
  const exits = spans.map((span, axis) => Math.abs(cell[axis] + Number(steps[axis] > 0) - start[axis]) / span);
  let visibility = 1;
  for (let nearest = Math.min(...exits); nearest < 1 && visibility > 0; nearest = Math.min(...exits)) {
    const crossed = exits.indexOf(nearest);
    const penumbra = constants.LEAST_PENUMBRA + 2 * Math.max(radius, constants.LEAST_LIGHT_RADIUS) * nearest;
    for (let axis = 0; axis < 3; axis++) {
      const clearance =
        ((exits[axis] - nearest) * spans[crossed] * spans[axis]) / Math.hypot(spans[crossed], spans[axis]);
      const share = exits[axis] < 1 ? saturate(clearance / penumbra) : 1;
      const next = light.floodTexel(cell.with(axis, cell[axis] + steps[axis]));
      if (!floodCanStep(light.floodTexel(cell), next, 2 * axis + Number(steps[axis] > 0)))
        visibility = Math.min(visibility, share);
    }
    cell = cell.with(crossed, cell[crossed] + steps[crossed]);
    exits[crossed] += 1 / spans[crossed];
  }
  return smoothstep(0, 1, visibility);
}

export function movingLightsTerm(
  light: CpuFloodLight,
  lights: readonly CheckedLight[],
  position: Vec3,
  normal: Vec3,
): Vec3 {
  const start = add(position, scale(normal, constants.WALK_LIFT));
  return lights.reduce<Vec3>(
    (sum, { position: place, color, range, radius }) => {
      const toLight = subtract(place, start);
      const facing = Math.sqrt(saturate(dot(normal, toLight) / Math.max(length(toLight), 1e-3)));
      const share = terms.POINT_LIGHT * facing * pointFalloff(toLight, range);
      return share > 0 ? add(sum, scale(color, share * pointVisibility(light, start, toLight, radius))) : sum;
    },
    [0, 0, 0],
  );
}
