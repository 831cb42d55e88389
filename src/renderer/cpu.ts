// The twin of wgsl/renderer/meter.wgsl.
import { boxContains, growBox } from '../core/box.js';
import { cameraFrame, type Camera } from '../core/camera.js';
import { luminance } from '../core/color.js';
import { saturate } from '../core/scalar.js';
import { add, normalize, scale, type Vec3 } from '../core/vector.js';
import { floodBrightness, floodLevels } from '../flood/cpu-sampling.js';
import type { CpuFloodLight } from '../flood/cpu.js';
import { HALO, TEXEL_SOLID } from '../flood/layout.js';
import type { SkyLight } from '../sky/cpu.js';
import { cellsAlong } from '../world/raycast.js';

export const METER_STEPS = 384;
export const LAMP_LIGHT = 0.9;

const isUnderground = (texel: number): boolean => floodLevels(texel)[0] === 0;

function texelSeen(light: CpuFloodLight, eye: Vec3, direction: Vec3): number | undefined {
  let before = light.floodTexel(eye.map(Math.floor));
  let steps = 0;
  const window = growBox(light.bounds, HALO);
  for (const { cell } of cellsAlong(eye, direction)) {
    if (steps++ === METER_STEPS) break;
    const texel = light.floodTexel(cell);
    if (texel & TEXEL_SOLID || (isUnderground(before) && !boxContains(window, { origin: cell, size: [1, 1, 1] })))
      return before;
    before = texel;
  }
  return isUnderground(before) ? before : undefined;
}

function skyHorizon(sky: SkyLight, [x, , z]: Vec3): Vec3 {
  const [alongX, alongZ] = [x * x + 1e-6, z * z + 1e-6];
  return scale(
    add(scale(x > 0 ? sky.east : sky.west, alongX), scale(z > 0 ? sky.south : sky.north, alongZ)),
    1 / (alongX + alongZ),
  );
}

function lightSeen(light: CpuFloodLight, sky: SkyLight, eye: Vec3, direction: Vec3): number {
  const texel = texelSeen(light, eye, direction);
  const outdoors = luminance(add(sky.above, scale(sky.key, 0.15 + 0.6 * saturate(sky.keyDirection[1]))));
  if (texel === undefined) return Math.max(outdoors, 1.5 * luminance(skyHorizon(sky, direction)));
  const [skyShare, ...lamps] = floodBrightness(floodLevels(texel));
  return outdoors * skyShare + LAMP_LIGHT * luminance(lamps);
}

const exposureFor = (seen: number): number => 1.12 * (seen + 0.035) ** -0.56;

/** The exposure on which the renderer settles for a camera, in a picture `aspect` times as wide as it is high. */
export function meterLight(light: CpuFloodLight, sky: SkyLight, camera: Camera, aspect: number): number {
  const { position, forward, right, up, slope } = cameraFrame(camera);
  let mean = 0;
  for (let lane = 0; lane < 64; lane++) {
    const [x, y] = [lane & 7, lane >> 3].map((step) => ((step - 3.5) / 4.5) * slope);
    mean +=
      Math.sqrt(lightSeen(light, sky, position, normalize(add(forward, add(scale(right, x * aspect), scale(up, y)))))) /
      64;
  }
  return exposureFor(mean * mean);
}
