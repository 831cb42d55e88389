import { bounceSamplingWgsl, type BouncedLight } from 'fulgur';
import { evaluateWgsl } from '../../bench/verify/evaluate.js';
import { device } from '../support/gpu.js';

const SOURCE = `${bounceSamplingWgsl}
  @group(0) @binding(0) var index: texture_2d<u32>;
  @group(0) @binding(1) var light: texture_2d<u32>;
  fn sum(sample: BounceSample) -> vec4f { return vec4f(sample.sky + sample.sun + sample.lamps, sample.known); }
  fn normalOf(side: f32) -> vec3f { return vec3f(vec3u(0u, 1u, 2u) == vec3u(u32(side) >> 1u)) * (side % 2.0 * 2.0 - 1.0); }`;
export const ON_FACE = 'sum(bounceOnFace(index, light, vec3i(floor(input.xyz)), fract(input.xyz), u32(input.w)))';
export const IN_AIR = 'sum(bounceInAir(index, light, vec3i(), input.xyz, normalOf(input.w)))';

/** Red, green, blue and `known` for each point and side. */
export async function sample(bounce: BouncedLight, expression: string, inputs: number[][]): Promise<number[][]> {
  const views = [bounce.indexTexture, bounce.lightTexture].map((texture) => texture.createView());
  const values = await evaluateWgsl(device, SOURCE, expression, inputs, views);
  return inputs.map((_, at) => [...values.subarray(4 * at, 4 * at + 4)]);
}
