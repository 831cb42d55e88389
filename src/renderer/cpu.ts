// The twin of wgsl/renderer/meter.wgsl.
import { constants } from '../../wgsl/renderer/meter.wgsl';
import { constants as terms } from '../../wgsl/renderer/shading/terms.wgsl';
import { boxContains, growBox } from '../core/box.js';
import { cameraRays, rayAt } from '../core/camera-rays.js';
import type { Camera, ViewMatrices } from '../core/camera.js';
import { luminance } from '../core/color.js';
import { checkLights, type CheckedLight, type PointLight } from '../core/point-light.js';
import { saturate } from '../core/scalar.js';
import { add, scale, subtract, type Vec3 } from '../core/vector.js';
import { floodBrightness, floodLevels } from '../flood/cpu-sampling.js';
import type { CpuFloodLight } from '../flood/cpu.js';
import { HALO, TEXEL_SOLID } from '../flood/layout.js';
import type { SkyLight } from '../sky/cpu.js';
import { cellsAlong, type Ray } from '../world/raycast.js';
import { movingLightsTerm } from './cpu-moving-lights.js';
import { raysNear } from './focus.js';

const { METER_STEPS, METER_GROUND, METER_WALLS, HORIZON_WEIGHT, EXPOSURE_GAIN, EXPOSURE_DARKEST, EXPOSURE_ADAPTING } =
  constants;

interface Seen {
  readonly texel: number;
  readonly position: Vec3;
  readonly normal: Vec3;
}

const isUnderground = (texel: number): boolean => floodLevels(texel)[0] === 0;

/** Undefined for the sky. */
function seenAlong(light: CpuFloodLight, eye: Vec3, direction: Vec3): Seen | undefined {
  const window = growBox(light.bounds, HALO);
  let before: Vec3 = eye.map(Math.floor);
  let steps = 0;
  for (const { cell, distance } of cellsAlong(eye, direction)) {
    const [texel, next] = [light.floodTexel(before), light.floodTexel(cell)];
    const seen = { texel, position: add(eye, scale(direction, distance)), normal: subtract(before, cell) };
    if (next & TEXEL_SOLID || (isUnderground(texel) && !boxContains(window, { origin: cell, size: [1, 1, 1] })))
      return seen;
    if (++steps === METER_STEPS) return isUnderground(next) ? { ...seen, texel: next } : undefined;
    before = cell;
  }
  return undefined;
}

function skyHorizon(sky: SkyLight, [x, , z]: Vec3): Vec3 {
  const [alongX, alongZ] = [x * x + 1e-6, z * z + 1e-6];
  return scale(
    add(scale(x > 0 ? sky.east : sky.west, alongX), scale(z > 0 ? sky.south : sky.north, alongZ)),
    1 / (alongX + alongZ),
  );
}

function lightSeen(
  light: CpuFloodLight,
  sky: SkyLight,
  lights: readonly CheckedLight[],
  { origin: eye, direction }: Ray,
): number {
  const seen = seenAlong(light, eye, direction);
  const keyShare = METER_GROUND * saturate(sky.keyDirection[1]) + METER_WALLS;
  const outdoors = luminance(add(sky.above, scale(sky.key, keyShare)));
  if (!seen) return Math.max(outdoors, HORIZON_WEIGHT * luminance(skyHorizon(sky, direction)));
  const [skyShare, ...lamps] = floodBrightness(floodLevels(seen.texel));
  const moving = movingLightsTerm(light, lights, seen.position, seen.normal);
  return outdoors * skyShare + terms.LAMP_LIGHT * luminance(lamps) + luminance(moving);
}

const exposureFor = (seen: number): number => EXPOSURE_GAIN * (seen + EXPOSURE_DARKEST) ** -EXPOSURE_ADAPTING;

/** The exposure on which the renderer settles for a camera, in a picture `aspect` times as wide as it is high. */
export function meterLight(
  light: CpuFloodLight,
  sky: SkyLight,
  camera: Camera | ViewMatrices,
  aspect: number,
  lights: readonly PointLight[] = [],
): number {
  const checked = checkLights(lights);
  const rays = raysNear(cameraRays(camera, aspect), light.bounds);
  let mean = 0;
  for (let lane = 0; lane < 64; lane++) {
    const [x, y] = [lane & 7, lane >> 3].map((step) => (step - 3.5) / 4.5);
    mean += Math.sqrt(lightSeen(light, sky, checked, rayAt(rays, x, y))) / 64;
  }
  return exposureFor(mean * mean);
}
