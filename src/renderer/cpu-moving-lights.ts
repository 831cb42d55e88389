// The twin of wgsl/renderer/shading/moving_lights.wgsl as the meter calls it, for a white matt surface.
import { constants as tracing } from '../../wgsl/grid/trace.wgsl';
import { constants } from '../../wgsl/renderer/shading/moving_lights.wgsl';
import { constants as falloff } from '../../wgsl/core/falloff.wgsl';
import { pointFacing, pointFalloff } from '../core/falloff.js';
import type { CheckedLight } from '../core/point-light.js';
import { add, multiply, scale, subtract, type Vec3 } from '../core/vector.js';
import { rayFrom, traceLight, traceWith, type TraceScene } from '../grid/cpu-trace.js';

export function movingLightsTerm(
  scene: TraceScene,
  lights: readonly CheckedLight[],
  position: Vec3,
  normal: Vec3,
): Vec3 {
  const start = add(position, scale(normal, constants.RAY_LIFT));
  const options = { flags: tracing.TRACE_FREE_ENDS | tracing.TRACE_FREE_START };
  let sum: Vec3 = [0, 0, 0];
  for (const light of lights) {
    const toLight = subtract(light.position, start);
    const share = falloff.POINT_LIGHT * pointFacing(normal, toLight) * pointFalloff(toLight, light.range);
    if (share === 0) continue;
    const visibility = traceLight(traceWith(scene, rayFrom(start, toLight, 1), options));
    sum = add(sum, scale(multiply(light.color, visibility), share));
  }
  return sum;
}
