// The twin of wgsl/precipitation/flat.wgsl. Lengths are in pixels of the picture.
import { constants } from '../../wgsl/precipitation/flat.wgsl';
import { hashPair, hashToUnit } from '../core/hash.js';
import { smoothstep } from '../core/scalar.js';
import type { FlatEmitter } from './flat-emitter.js';

const { FALL_SHARE, RAIN_HEIGHT, SNOW_HEIGHT } = constants;

export interface FlatParticle {
  readonly x: number;
  readonly y: number;
  /** Half the length of a drop, or the radius of a flake or of a splash. */
  readonly reach: number;
  readonly alpha: number;
  readonly isSplash: boolean;
}

const fract = (value: number): number => value - Math.floor(value);

function particleAt(
  emitter: FlatEmitter,
  isSnow: boolean,
  spotX: number,
  spotY: number,
  age: number,
  random: number,
): FlatParticle {
  const { zoom, slant } = emitter;
  const [swing, size] = [((random >>> 8) & 255) / 255, ((random >>> 16) & 255) / 255];
  const height = isSnow ? (1 - age) * SNOW_HEIGHT : Math.max(1 - age / FALL_SHARE, 0) * RAIN_HEIGHT;
  const rise = (zoom * height) / Math.sqrt(slant * slant + 1);
  const x = spotX - slant * rise + (isSnow ? 4 * zoom * Math.sin(9 * age + 6.3 * swing) : 0);
  const y = spotY - rise;
  const shown = smoothstep(0, 0.2, age);
  if (isSnow)
    return {
      x,
      y,
      reach: zoom * (1 + 1.4 * size),
      alpha: 0.9 * shown * (1 - smoothstep(0.8, 1, age)),
      isSplash: false,
    };
  if (age <= FALL_SHARE) return { x, y, reach: zoom * (6 + 5 * size), alpha: 0.5 * shown, isSplash: false };
  const spread = (age - FALL_SHARE) / (1 - FALL_SHARE);
  return { x, y, reach: zoom * (1.5 + 4 * spread), alpha: 0.35 * (1 - spread), isSplash: true };
}

/** Those that may show in the picture. `amountAt` says how hard it rains, or snows, at a point of that. */
export function flatParticles(
  emitter: FlatEmitter,
  isSnow: boolean,
  amountAt: (x: number, y: number) => number,
): FlatParticle[] {
  const { size, shift, period, heading, zoom, count, fallFraction, falls } = emitter;
  const margin = RAIN_HEIGHT * zoom;
  const particles: FlatParticle[] = [];
  for (let index = 0; index < count; index++) {
    const own = hashPair(Number(isSnow), index);
    const phase = fallFraction + hashToUnit(own);
    const key = hashPair(own, falls + Math.floor(phase));
    const onMapX = (fract(hashToUnit(hashPair(key, 0)) + shift[0]) - 0.5) * period;
    const onMapY = (fract(hashToUnit(hashPair(key, 1)) + shift[1]) - 0.5) * period;
    const spotX = onMapX * heading[0] - onMapY * heading[1] + size[0] / 2;
    const spotY = onMapX * heading[1] + onMapY * heading[0] + size[1] / 2;
    if (spotX < -margin || spotX > size[0] + margin || spotY < -margin / 8 || spotY > size[1] + margin) continue;
    const random = hashPair(key, 2);
    if ((random & 255) / 255 < amountAt(spotX, spotY))
      particles.push(particleAt(emitter, isSnow, spotX, spotY, fract(phase), random));
  }
  return particles;
}
