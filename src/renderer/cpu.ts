// The twin of wgsl/renderer/meter.wgsl.
import { boxContains, growBox } from '../core/box.js';
import { cameraRays, rayAt } from '../core/camera-rays.js';
import type { Camera, ViewMatrices } from '../core/camera.js';
import { luminance } from '../core/color.js';
import { saturate } from '../core/scalar.js';
import { add, scale, type Vec3 } from '../core/vector.js';
import { floodBrightness, floodLevels } from '../flood/cpu-sampling.js';
import type { CpuFloodLight } from '../flood/cpu.js';
import { HALO, TEXEL_SOLID } from '../flood/layout.js';
import type { SkyLight } from '../sky/cpu.js';
import { cellsAlong } from '../world/raycast.js';
import { raysNear } from './focus.js';

export const METER_STEPS = 384;
export const METER_GROUND = 0.6;
export const METER_WALLS = 0.15;
export const LAMP_LIGHT = 0.9;
export const HORIZON_WEIGHT = 1.5;
export const EXPOSURE_GAIN = 1.12;
export const EXPOSURE_DARKEST = 0.035;
export const EXPOSURE_ADAPTING = 0.56;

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
  const keyShare = METER_GROUND * saturate(sky.keyDirection[1]) + METER_WALLS;
  const outdoors = luminance(add(sky.above, scale(sky.key, keyShare)));
  if (texel === undefined) return Math.max(outdoors, HORIZON_WEIGHT * luminance(skyHorizon(sky, direction)));
  const [skyShare, ...lamps] = floodBrightness(floodLevels(texel));
  return outdoors * skyShare + LAMP_LIGHT * luminance(lamps);
}

const exposureFor = (seen: number): number => EXPOSURE_GAIN * (seen + EXPOSURE_DARKEST) ** -EXPOSURE_ADAPTING;

/** The exposure on which the renderer settles for a camera, in a picture `aspect` times as wide as it is high. */
export function meterLight(light: CpuFloodLight, sky: SkyLight, camera: Camera | ViewMatrices, aspect: number): number {
  const rays = raysNear(cameraRays(camera, aspect), light.bounds);
  let mean = 0;
  for (let lane = 0; lane < 64; lane++) {
    const [x, y] = [lane & 7, lane >> 3].map((step) => (step - 3.5) / 4.5);
    const { origin, direction } = rayAt(rays, x, y);
    mean += Math.sqrt(lightSeen(light, sky, origin, direction)) / 64;
  }
  return exposureFor(mean * mean);
}
