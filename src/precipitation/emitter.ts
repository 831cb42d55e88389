// What a caller says of the weather, and the same as the kernel and its twin take it.
import type { Box } from '../core/box.js';
import { checkChoice, checkInteger, checkNumber, checkPair, checkPositive, checkVec3 } from '../core/checks.js';
import type { Color } from '../core/color.js';
import { checkFields, type Fields } from '../core/fields.js';
import { hashPair } from '../core/hash.js';
import { modulo } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import type { DrawTarget } from '../gpu/target.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { WINDOW_FIELDS } from '../world/window-options.js';

export const PRECIPITATION_KINDS = ['rain', 'snow'] as const;
export type PrecipitationKind = (typeof PRECIPITATION_KINDS)[number];

/** From 0 to 1. Give a function of time, and particles that have set out finish their fall when it changes. */
export type Intensity = number | ((time: number) => number);

export interface PrecipitationState {
  /** Where the eye is. The emitter follows it. */
  readonly eye: Vec3;
  /** In seconds. */
  readonly time: number;
  readonly rain?: Intensity;
  readonly snow?: Intensity;
  /** Blocks per second along x and z. */
  readonly wind?: readonly number[];
  /** How far the wind has carried the air. Default: wind × time, which is right only for a steady wind. */
  readonly drift?: readonly number[];
  /** The width of the box around the eye in which particles fall, from 8 to 4,096 blocks. Default 56. */
  readonly width?: number;
  /** The particles' light where there is no `lighting`. */
  readonly color?: Color;
}

export const BOX_WIDTH = 56;
export const MAX_BOX_WIDTH = 4096;

const STATE_FIELDS: Fields<PrecipitationState> = {
  eye: 'other',
  time: 'number',
  rain: 'other',
  snow: 'other',
  wind: 'other',
  drift: 'other',
  width: 'number',
  color: 'other',
};

export interface EmitterOptions {
  /** Particles of each kind at full intensity, rounded up to a multiple of 256. Default 24,576. */
  readonly count?: number;
  readonly seed?: number;
  /** Multiplies the real fall speeds, which take a block as a metre. Default 1. */
  readonly speed?: number;
}

export interface RoofOptions {
  /** The world whose roofs stop the particles, within the columns of `bounds`. Without it nothing does. */
  readonly world?: VoxelWorld;
  readonly bounds?: Box;
}

/** Lights particles your own way. */
export interface ParticleLighting {
  /** Defines `fn particleLight(origin: vec3i, position: vec3f) -> vec3f`, with its bindings in group 2. */
  readonly wgsl: string;
  readonly layout: GPUBindGroupLayout;
}

export interface PrecipitationOptions extends EmitterOptions, RoofOptions {
  readonly target: DrawTarget;
  /** Without it, every particle has the `color` of the state. */
  readonly lighting?: ParticleLighting;
}

const OPTION_FIELDS: Fields<PrecipitationOptions> = {
  target: 'other',
  ...WINDOW_FIELDS,
  count: 'number',
  seed: 'number',
  speed: 'number',
  lighting: 'other',
};

export interface Emitter {
  readonly origin: Vec3;
  readonly count: number;
  readonly corner: Vec3;
  readonly key: number;
  readonly size: Vec3;
  readonly sway: number;
  readonly speeds: readonly number[];
  readonly falls: readonly number[];
  readonly fallFractions: readonly number[];
  readonly history: readonly number[];
  readonly wind: readonly number[];
  readonly drift: readonly number[];
}

export const PARTICLES_PER_INSTANCE = 256;
const MAX_PARTICLES = 1 << 21;

/** Speeds are from the slowest up, in metres per second: rain of 1, 2, 3 and 4 mm, and snow. */
const KINDS = {
  rain: { speeds: [4, 6.5, 8.1, 8.8], height: 36, sway: 0 },
  snow: { speeds: [0.8, 0.95, 1.1, 1.25], height: 32, sway: 0.3 },
};

export function checkEmitterOptions(options: Partial<PrecipitationOptions>): Required<EmitterOptions> {
  const { count = 24_576, seed = 1, speed = 1 } = checkFields('options', options, OPTION_FIELDS);
  return {
    count: Math.ceil(checkInteger('count', count, 1, MAX_PARTICLES) / PARTICLES_PER_INSTANCE) * PARTICLES_PER_INSTANCE,
    seed: checkInteger('seed', seed),
    speed: checkPositive('speed', speed, 1000),
  };
}

/** The emitter of one kind, or undefined when none of its particles is in the air. */
export function resolveEmitter(
  kind: PrecipitationKind,
  options: Required<EmitterOptions>,
  state: PrecipitationState,
): Emitter | undefined {
  const eye = checkVec3('eye', checkFields('state', state, STATE_FIELDS).eye);
  const time = checkNumber('time', state.time);
  const wind = checkPair('wind', state.wind ?? [0, 0], -1000, 1000);
  const drift = checkPair('drift', state.drift ?? wind.map((speed) => speed * time));
  const { height, sway } = KINDS[checkChoice('kind', kind, PRECIPITATION_KINDS)];
  const width = checkNumber('width', state.width ?? BOX_WIDTH, 8, MAX_BOX_WIDTH);
  const size = [width, height, width];
  const speeds = KINDS[kind].speeds.map((speed) => speed * options.speed);
  const intensity = state[kind] ?? 0;
  const history = Array.from({ length: 16 }, (_, step) =>
    checkNumber(
      kind,
      typeof intensity === 'function' ? intensity(time - (step / 15) * (size[1] / speeds[0])) : intensity,
      0,
      1,
    ),
  );
  if (history.every((value) => value === 0)) return undefined;

  const origin = eye.map(Math.floor);
  const corner = eye.map((value, axis) => value - size[axis] / 2);
  const phases = speeds.map((speed) => (speed * time + corner[1]) / size[1]);
  return {
    origin,
    count: options.count,
    corner: corner.map((value, axis) => value - origin[axis]),
    key: hashPair(options.seed, PRECIPITATION_KINDS.indexOf(kind)),
    size,
    sway,
    speeds,
    falls: phases.map((phase) => Math.floor(phase) >>> 0),
    // Snapped to steps that an f32 holds exactly, so that GPU and CPU wrap at the same moment.
    fallFractions: phases.map((phase) => Math.floor(modulo(phase, 1) * 2 ** 23) / 2 ** 23),
    history,
    wind,
    drift: [0, 2].map(
      (axis, index) => Math.floor(modulo((drift[index] - corner[axis]) / size[axis], 1) * 2 ** 23) / 2 ** 23,
    ),
  };
}
