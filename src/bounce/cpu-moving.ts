// The twin of wgsl/bounce/moving.wgsl.
import { constants } from '../../wgsl/bounce/moving.wgsl';
import { constants as falloff } from '../../wgsl/core/falloff.wgsl';
import { constants as tracing } from '../../wgsl/grid/trace.wgsl';
import { pointFacing, pointFalloff } from '../core/falloff.js';
import { smoothstep } from '../core/scalar.js';
import { add, length, multiply, scale, subtract, type Vec3 } from '../core/vector.js';
import { traceLight } from '../grid/cpu-trace.js';
import type { Colors, CpuField, CpuKernel, Face } from './cpu-field.js';
import { BLACK, castRays, pointWithin } from './cpu-rays.js';
import { blurredAt } from './cpu-show.js';
import { AT } from './face-values.js';

const towards = (position: Vec3, field: CpuField, { cell }: Face, point: Vec3): Vec3 =>
  subtract(subtract(position, add(field.window.box.origin, cell)), point);

export const castAtLights: CpuKernel = ({ field, plan }, { at, sources }) => {
  if (sources === 0) return field.setWords(at, AT.movingDirect, [0, 0, 0]);
  const face = field.faceAt(at);
  const point = pointWithin(face, 0.5, 0.5);
  let sum: Vec3 = BLACK;
  for (const { position, range, color } of plan.lights) {
    const toLight = towards(position, field, face, point);
    const strength = falloff.POINT_LIGHT * pointFalloff(toLight, range) * pointFacing(face.normal, toLight);
    if (strength === 0) continue;
    const left = traceLight(field.trace(face.cell, point, toLight, 1, tracing.TRACE_FREE_ENDS));
    sum = add(sum, multiply(scale(color, strength), left));
  }
  field.setColors(at, AT.movingDirect, [sum]);
};

export const bounceLights: CpuKernel = ({ field, plan, rays }, { at }) => {
  const face = field.faceAt(at);
  let nearness = 0;
  for (const { position, range } of plan.lights) {
    const away = length(towards(position, field, face, [0.5, 0.5, 0.5])) / range;
    nearness = Math.max(nearness, 1 - smoothstep(constants.BOUNCE_WHOLE, constants.BOUNCE_GONE, away));
  }
  const takes = (other: number): Colors => {
    const light = add(field.color(other, AT.movingDirect), field.color(other, AT.movingBounced));
    return [BLACK, BLACK, multiply(light, field.faceAt(other).albedo)];
  };
  const { light } = castRays(field, face, { count: nearness > 0 ? rays : 0, seed: constants.MOVING_SEED }, takes);
  field.setColors(at, AT.movingBounced, [scale(light[2], nearness)]);
};

export const blurLights: CpuKernel = ({ field }, { at }) => {
  const blurred = blurredAt(field, at, (face) => [BLACK, BLACK, field.color(face, AT.movingBounced)]);
  field.setColors(at, AT.movingShown, [blurred[2]]);
};
