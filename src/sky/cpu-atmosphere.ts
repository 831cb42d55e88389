// The twin of wgsl/sky/atmosphere.wgsl.
import { mix, saturate, smoothstep } from '../core/scalar.js';
import { add, scale, type Vec3 } from '../core/vector.js';
import { GROUND_KM, MIE_HEIGHT_KM, RAYLEIGH_HEIGHT_KM, TOP_KM, type Atmosphere } from './atmosphere.js';

/** Three numbers to a texel, row by row and layer by layer. A texel is worked out when it is first read. */
export class Table {
  readonly #texels: Float32Array;
  readonly #width: number;
  readonly #height: number;
  readonly #valueAt: (u: number, v: number, layer: number) => Vec3;

  /** `valueAt` takes coordinates that are 0 and 1 on the outermost texels. */
  constructor([width, height, layers]: readonly number[], valueAt: (u: number, v: number, layer: number) => Vec3) {
    [this.#width, this.#height, this.#valueAt] = [width, height, valueAt];
    this.#texels = new Float32Array(3 * width * height * layers).fill(NaN);
  }

  get texels(): Float32Array {
    for (let at = 0; 3 * at < this.#texels.length; at++) this.#fill(at);
    return this.#texels;
  }

  sample([u, v]: readonly number[], layer = 0): Vec3 {
    const texels = this.#texels;
    const x = saturate(u) * (this.#width - 1);
    const y = saturate(v) * (this.#height - 1);
    const left = Math.min(Math.floor(x), this.#width - 2);
    const top = Math.min(Math.floor(y), this.#height - 2);
    const along = (at: number): number => mix(texels[at], texels[at + 3], x - left);
    const first = left + this.#width * (top + this.#height * layer);
    for (const at of [first, first + 1, first + this.#width, first + this.#width + 1]) this.#fill(at);
    const start = 3 * first;
    return [start, start + 1, start + 2].map((at) => mix(along(at), along(at + 3 * this.#width), y - top));
  }

  #fill(at: number): void {
    if (!Number.isNaN(this.#texels[3 * at])) return;
    const [width, height] = [this.#width, this.#height];
    const row = Math.floor(at / width);
    const value = this.#valueAt((at % width) / (width - 1), (row % height) / (height - 1), Math.floor(row / height));
    this.#texels.set(value, 3 * at);
  }
}

export const ozoneAt = (altitudeKm: number): number => Math.max(0, 1 - Math.abs(altitudeKm - 25) / 15);

export function mediumAt(air: Atmosphere, altitudeKm: number): { rayleigh: Vec3; mie: Vec3; extinction: Vec3 } {
  const rayleigh = scale(air.rayleighScattering, Math.exp(-altitudeKm / RAYLEIGH_HEIGHT_KM));
  const aerosols = Math.exp(-altitudeKm / MIE_HEIGHT_KM);
  const ozone = ozoneAt(altitudeKm);
  const extinction = add(rayleigh, add(scale(air.mieExtinction, aerosols), scale(air.ozoneAbsorption, ozone)));
  return { rayleigh, mie: scale(air.mieScattering, aerosols), extinction };
}

export const rayleighPhase = (cosine: number): number => (3 / (16 * Math.PI)) * (1 + cosine * cosine);

export function miePhase(g: number, cosine: number): number {
  return (
    ((3 / (8 * Math.PI)) * (1 - g * g) * (1 + cosine * cosine)) / ((2 + g * g) * (1 + g * g - 2 * g * cosine) ** 1.5)
  );
}

export const horizonSquared = (altitudeKm: number): number => altitudeKm * (2 * GROUND_KM + altitudeKm);

export function distanceToTopKm(altitudeKm: number, rise: number): number {
  const along = (GROUND_KM + altitudeKm) * rise;
  return Math.sqrt(Math.max(along * along + horizonSquared(TOP_KM) - horizonSquared(altitudeKm), 0)) - along;
}

export function distanceToGroundKm(altitudeKm: number, rise: number): number {
  const along = (GROUND_KM + altitudeKm) * rise;
  const discriminant = along * along - horizonSquared(altitudeKm);
  return rise < 0 && discriminant >= 0 ? -along - Math.sqrt(discriminant) : -1;
}

export function altitudeAfterKm(altitudeKm: number, rise: number, distanceKm: number): number {
  const radius = GROUND_KM + altitudeKm;
  return Math.max(Math.sqrt(radius * radius + distanceKm * (distanceKm + 2 * radius * rise)) - GROUND_KM, 0);
}

function transmittanceUnit(altitudeKm: number, rise: number): number[] {
  const [horizon, farthest] = [Math.sqrt(horizonSquared(altitudeKm)), Math.sqrt(horizonSquared(TOP_KM))];
  const shortest = TOP_KM - altitudeKm;
  return [(distanceToTopKm(altitudeKm, rise) - shortest) / (horizon + farthest - shortest), horizon / farthest];
}

/** How much of a light's disc is above the horizon. */
export const shareRisen = (altitudeKm: number, rise: number): number =>
  smoothstep(-0.01, 0.01, rise + Math.sqrt(horizonSquared(altitudeKm)) / (GROUND_KM + altitudeKm));

export function lightReaching(table: Table, altitudeKm: number, rise: number): Vec3 {
  return scale(table.sample(transmittanceUnit(altitudeKm, rise)), shareRisen(altitudeKm, rise));
}

export function skyViewUnit([x, y, z]: Vec3, light: Vec3): number[] {
  const cosine = (x * light[0] + z * light[2]) / Math.max(Math.hypot(x, z) * Math.hypot(light[0], light[2]), 1e-6);
  return [Math.sqrt(saturate(0.5 - 0.5 * cosine)), Math.sqrt(Math.asin(saturate(y)) / (Math.PI / 2))];
}
