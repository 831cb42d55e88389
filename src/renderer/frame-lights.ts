// A frame's moving lights, of which a player may hold some.
import { constants as tracing } from '../../wgsl/grid/trace.wgsl';
import type { Fields } from '../core/fields.js';
import { checkLights, LIGHT_FIELDS, MAX_LIGHT_RANGE, type CheckedLight, type PointLight } from '../core/point-light.js';
import { clamp } from '../core/scalar.js';
import { length, lerp, normalize, subtract, type Vec3 } from '../core/vector.js';
import { rayFrom, traceWith, type TraceScene } from '../grid/cpu-trace.js';

/** In blocks, along the line from the eye. Right on a wall a light would only graze it. */
const WALL_GAP = 0.25;
const LEAST_SHARE = 0.01;

export interface FrameLight extends PointLight {
  /** True draws it back towards the eye where it would poke into a wall. Held models see it where it is. Default false. */
  readonly held?: boolean;
}

export interface ShiningLight extends CheckedLight {
  /** Only a held light has this: how many times as far from the eye the hand holds it. */
  readonly heldStretch?: number;
}

export function checkFrameLights(lights: readonly FrameLight[]): ShiningLight[] {
  const fields: Fields<FrameLight> = { ...LIGHT_FIELDS, held: 'boolean' };
  const checked = checkLights(lights, MAX_LIGHT_RANGE, fields);
  return checked.map((light, index) => (lights[index].held ? { ...light, heldStretch: 1 } : light));
}

export function keepOutOfWalls(light: ShiningLight, eye: Vec3, scene: TraceScene): ShiningLight {
  if (!light.heldStretch) return light;
  const arm = subtract(light.position, eye);
  const reach = length(arm);
  if (reach === 0) return light;
  const hit = traceWith(scene, rayFrom(eye, normalize(arm), reach + WALL_GAP), { flags: tracing.TRACE_FREE_START });
  if (!hit.isHit) return light;
  const share = clamp((hit.distance - WALL_GAP) / reach, LEAST_SHARE, 1);
  return { ...light, position: lerp(eye, light.position, share), heldStretch: 1 / share };
}
