// The twin of wgsl/renderer/meter.wgsl.
import { constants as tracing } from '../../wgsl/grid/trace.wgsl';
import { constants } from '../../wgsl/renderer/meter.wgsl';
import { constants as terms } from '../../wgsl/renderer/shading/terms.wgsl';
import { growBox } from '../core/box.js';
import { cameraRays, rayAt } from '../core/camera-rays.js';
import type { Camera, ViewMatrices } from '../core/camera.js';
import { checkPositive } from '../core/checks.js';
import { luminance, type Color } from '../core/color.js';
import { invalidArgument } from '../core/errors.js';
import { FACE_NORMALS } from '../core/faces.js';
import { checkLights, type CheckedLight, type PointLight } from '../core/point-light.js';
import { saturate } from '../core/scalar.js';
import { add, scale, type Vec3 } from '../core/vector.js';
import { floodBrightness, floodLevels } from '../flood/cpu-sampling.js';
import { CpuFloodLight } from '../flood/cpu.js';
import { HALO } from '../flood/layout.js';
import { rayFrom, traceWith } from '../grid/cpu-trace.js';
import type { SkyLight } from '../sky/cpu.js';
import type { Ray } from '../world/raycast.js';
import { movingLightsTerm } from './cpu-moving-lights.js';
import { raysNear } from './focus.js';
import { checkAmbient } from './place.js';

const {
  METER_STEP_BACK,
  METER_GROUND,
  METER_WALLS,
  HORIZON_WEIGHT,
  EXPOSURE_GAIN,
  EXPOSURE_DARKEST,
  EXPOSURE_ADAPTING,
} = constants;
const ENDLESS = 1e9;

function skyHorizon(sky: SkyLight, [x, , z]: Vec3): Vec3 {
  const [alongX, alongZ] = [x * x + 1e-6, z * z + 1e-6];
  return scale(
    add(scale(x > 0 ? sky.east : sky.west, alongX), scale(z > 0 ? sky.south : sky.north, alongZ)),
    1 / (alongX + alongZ),
  );
}

function lightOutdoors({ above, key, keyDirection }: SkyLight): number {
  return luminance(add(above, scale(key, METER_GROUND * saturate(keyDirection[1]) + METER_WALLS)));
}

function lightSeen(
  light: CpuFloodLight,
  sky: SkyLight | false,
  lights: readonly CheckedLight[],
  ambient: number,
  { origin: eye, direction }: Ray,
): number {
  const scene = { world: light.world, window: growBox(light.bounds, HALO) };
  const flags = tracing.TRACE_FREE_ENDS | tracing.TRACE_FREE_START;
  const hit = traceWith(scene, rayFrom(eye, direction, ENDLESS), { flags });
  const levels = floodLevels(
    light.floodTexel(add(eye, scale(direction, hit.distance - METER_STEP_BACK)).map(Math.floor)),
  );
  const outdoors = sky ? lightOutdoors(sky) : 0;
  if (sky && !hit.isHit && levels[0] > 0)
    return Math.max(outdoors + ambient, HORIZON_WEIGHT * luminance(skyHorizon(sky, direction)));
  const [skyShare, ...lamps] = floodBrightness(levels);
  const even = outdoors * skyShare + terms.LAMP_LIGHT * luminance(lamps) + ambient;
  if (!hit.isHit) return even;
  const position = add(eye, scale(direction, hit.distance));
  return even + luminance(movingLightsTerm(scene, lights, position, FACE_NORMALS[hit.face]));
}

const exposureFor = (seen: number): number => EXPOSURE_GAIN * (seen + EXPOSURE_DARKEST) ** -EXPOSURE_ADAPTING;

/**
 * The exposure on which the renderer settles for a camera, in a picture `aspect` times as wide as it is high. `sky` is
 * false for a place that has none.
 */
export function meterLight(
  light: CpuFloodLight,
  sky: SkyLight | false,
  camera: Camera | ViewMatrices,
  aspect: number,
  lights: readonly PointLight[] = [],
  ambient?: Color,
): number {
  if (!(light instanceof CpuFloodLight)) throw invalidArgument('light', light, 'a CpuFloodLight');
  if (sky !== false && !sky?.key) throw invalidArgument('sky', sky, "a sky's light, or false");
  checkPositive('aspect', aspect);
  const checked = checkLights(lights);
  const everywhere = luminance(checkAmbient(ambient));
  const rays = raysNear(cameraRays(camera, aspect), light.bounds);
  let mean = 0;
  for (let lane = 0; lane < 64; lane++) {
    const [x, y] = [lane & 7, lane >> 3].map((step) => (step - 3.5) / 4.5);
    mean += Math.sqrt(lightSeen(light, sky, checked, everywhere, rayAt(rays, x, y))) / 64;
  }
  return exposureFor(mean * mean);
}
