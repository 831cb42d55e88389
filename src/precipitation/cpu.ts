// The twin of wgsl/precipitation/fall.wgsl.
import { checkBox } from '../core/box.js';
import { hashPair, hashToUnit } from '../core/hash.js';
import { mix, modulo, smoothstep } from '../core/scalar.js';
import { add, scale, subtract, type Vec3 } from '../core/vector.js';
import { roofHeights } from '../world/column-heights.js';
import { checkWorld } from '../world/voxel-world.js';
import {
  checkEmitterOptions,
  resolveEmitter,
  type Emitter,
  type EmitterOptions,
  type PrecipitationKind,
  type PrecipitationState,
  type RoofOptions,
} from './emitter.js';

export interface Particle {
  /** Stays the same from frame to frame. */
  readonly index: number;
  readonly position: Vec3;
  readonly velocity: Vec3;
  /** True for a drop that has just landed, at `position`. */
  readonly isSplash: boolean;
}

export const SPLASH_SECONDS = 0.3;
export const MAX_COLUMNS = 96;

type RoofAt = (x: number, z: number) => number;

function intensityAgo({ history, speeds, size }: Emitter, seconds: number): number {
  const place = Math.min(((seconds * speeds[0]) / size[1]) * 15, 14.999);
  return mix(history[Math.floor(place)], history[Math.floor(place) + 1], place % 1);
}

function findLanding(
  roofAt: RoofAt,
  position: Vec3,
  velocity: Vec3,
  age: number,
): { ago: number; isTop: boolean } | undefined {
  const [start, back] = [
    [position[0], position[2]],
    [-velocity[0], -velocity[2]],
  ];
  const column = start.map(Math.floor);
  const exits = back.map((speed, axis) =>
    speed === 0 ? Infinity : (column[axis] + Number(speed > 0) - start[axis]) / speed,
  );
  let landing: { ago: number; isTop: boolean } | undefined;
  for (let visited = 0, entry = 0; visited < MAX_COLUMNS && entry <= age; visited++) {
    const axis = exits[0] <= exits[1] ? 0 : 1;
    const atRoof = (position[1] - roofAt(column[0], column[1])) / velocity[1];
    if (atRoof > entry) landing = { ago: Math.min(atRoof, exits[axis]), isTop: atRoof <= exits[axis] };
    entry = exits[axis];
    column[axis] += Math.sign(back[axis]);
    exits[axis] += 1 / Math.abs(back[axis]);
  }
  return landing;
}

const swing = (phase: number): number => 2 * smoothstep(0, 1, Math.abs(2 * modulo(phase, 1) - 1)) - 1;

function fall(emitter: Emitter, roofAt: RoofAt, index: number): Particle | undefined {
  const { size, wind } = emitter;
  const own = hashPair(emitter.key, index);
  const speed = emitter.speeds[index & 3];
  const phase = Math.fround(emitter.fallFractions[index & 3] + hashToUnit(own));
  const key = hashPair(own, emitter.falls[index & 3] + Math.floor(phase));
  const random = (draw: number): number => hashToUnit(hashPair(key, draw));
  const age = ((phase % 1) * size[1]) / speed;
  if (random(4) >= intensityAgo(emitter, age)) return undefined;

  const [x, z] = [0, 1].map(
    (axis) =>
      size[2 * axis] * (Math.fround(random(axis) + emitter.drift[axis]) % 1) +
      swing([0.31, 0.23][axis] * age + random(2 + axis)) * emitter.sway,
  );
  const position = add(add(emitter.origin, emitter.corner), [x, size[1] * (1 - (phase % 1)), z]);
  const velocity = [wind[0], -speed, wind[1]];
  const landing = findLanding(roofAt, position, velocity, age);
  if (!landing) return phase % 1 > 0 ? { index, position, velocity, isSplash: false } : undefined;
  const splashes = landing.isTop && landing.ago < SPLASH_SECONDS && emitter.sway === 0;
  return splashes
    ? { index, position: subtract(position, scale(velocity, landing.ago)), velocity, isSplash: true }
    : undefined;
}

function measureRoofs({ world, bounds }: RoofOptions): RoofAt {
  if (world === undefined) return () => -Infinity;
  const { origin, size } = checkBox('bounds', bounds!, 1);
  const heights = roofHeights(checkWorld(world), { origin, size });
  heights.refresh({ origin, size });
  return (x, z) => ((x - origin[0]) >>> 0 < size[0] && (z - origin[2]) >>> 0 < size[2] ? heights.at(x, z) : -Infinity);
}

/** The particles that a `Precipitation` with the same options and state shows. */
export function fallingParticles(
  kind: PrecipitationKind,
  options: EmitterOptions & RoofOptions,
  state: PrecipitationState,
): Particle[] {
  const emitter = resolveEmitter(kind, checkEmitterOptions(options), state);
  const roofAt = measureRoofs(options);
  if (!emitter) return [];
  return Array.from({ length: emitter.count }, (_, index) => fall(emitter, roofAt, index) ?? []).flat();
}
