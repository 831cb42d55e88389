// The twin of wgsl/flood/sample.wgsl.
import { checkInteger, checkNumber, checkVec3 } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { mix, smoothstep } from '../core/scalar.js';
import { add, type Vec3 } from '../core/vector.js';
import { LEVEL_FALLOFF, MAX_LEVEL } from '../world/block.js';
import type { CpuFloodLight } from './cpu.js';
import { TEXEL_CLOSED_SHIFT, TEXEL_SOLID } from './layout.js';

/** Sky, red, green and blue. */
export type Levels = readonly number[];

export interface FloodSample {
  readonly levels: Levels;
  /** Ambient occlusion: 1 in the open, less beside walls. */
  readonly openness: number;
}

/** The four levels of a texel, or of a value from `read` or `lightAt`. */
export function floodLevels(texel: number): Levels {
  checkInteger('texel', texel);
  return [12, 8, 4, 0].map((shift) => (texel >> shift) & 15);
}

function checkLight(light: CpuFloodLight): void {
  if (typeof light?.floodTexel !== 'function') throw invalidArgument('light', light, 'a CpuFloodLight');
}

export function floodCanStep(start: number, next: number, face: number): boolean {
  const closed = 1 << TEXEL_CLOSED_SHIFT;
  return ((start & (closed << face)) | (next & (TEXEL_SOLID | (closed << (face ^ 1))))) === 0;
}

const floodGlows = (texel: number): boolean => (texel & TEXEL_SOLID) !== 0 && (texel & 0xfff) !== 0;

function weightedMean(texels: readonly number[], weights: readonly number[]): Levels {
  const total = weights.reduce((sum, weight) => sum + weight);
  return [0, 1, 2, 3].map(
    (channel) => texels.reduce((sum, texel, at) => sum + floodLevels(texel)[channel] * weights[at], 0) / total,
  );
}

function floodCorner([own, u, v, diagonal]: readonly number[], faceU: number, faceV: number): FloodSample {
  const [toU, toV] = [floodCanStep(own, u, faceU), floodCanStep(own, v, faceV)];
  const hasDiagonal = (toU && floodCanStep(u, diagonal, faceV)) || (toV && floodCanStep(v, diagonal, faceU));
  const hasU = toU || (hasDiagonal && floodCanStep(diagonal, u, faceV ^ 1));
  const hasV = toV || (hasDiagonal && floodCanStep(diagonal, v, faceU ^ 1));
  const reached = [true, hasU, hasV, hasDiagonal];
  const glowing = [floodGlows(u), floodGlows(v), floodGlows(diagonal) && (toU || toV)];
  return {
    levels: weightedMean([own, u, v, diagonal], reached.map(Number)),
    openness: [...reached, ...glowing].filter(Boolean).length / 4,
  };
}

function floodMix(a: FloodSample, b: FloodSample, t: number): FloodSample {
  return {
    levels: a.levels.map((level, channel) => mix(level, b.levels[channel], t)),
    openness: mix(a.openness, b.openness, t),
  };
}

/** Smooth light and occlusion on a block face, from the cell in front of it and the point within that cell. */
export function floodSampleFace(light: CpuFloodLight, cell: Vec3, offset: Vec3, axis: number): FloodSample {
  checkLight(light);
  checkVec3('cell', cell);
  checkVec3('offset', offset);
  checkInteger('axis', axis, 0, 2);
  const [axisU, axisV] = [(axis + 1) % 3, (axis + 2) % 3];
  const texel = (u: number, v: number): number => light.floodTexel(add(cell, [0, 0, 0].with(axisU, u).with(axisV, v)));
  const corner = (u: number, v: number): FloodSample =>
    floodCorner(
      [texel(0, 0), texel(u, 0), texel(0, v), texel(u, v)],
      2 * axisU + Number(u > 0),
      2 * axisV + Number(v > 0),
    );
  const [low, high] = [-1, 1].map((v) => floodMix(corner(-1, v), corner(1, v), offset[axisU]));
  return floodMix(low, high, offset[axisV]);
}

/** Smooth levels at any point. */
export function floodSample(light: CpuFloodLight, position: Vec3): Levels {
  checkLight(light);
  const cell = checkVec3('position', position).map(Math.floor);
  const offset = position.map((value, axis) => value - cell[axis] - 0.5);
  // Bit a of a corner's index says that it lies one step away along axis a.
  const corners = Array.from({ length: 8 }, (_, corner) => [0, 1, 2].map((axis) => (corner >> axis) & 1));
  const texels = corners.map((steps) =>
    light.floodTexel(cell.map((value, axis) => value + steps[axis] * (offset[axis] > 0 ? 1 : -1))),
  );
  const reached = [true];
  for (let corner = 1; corner < 8; corner++) {
    reached[corner] = corners[corner].some((stepped, axis) => {
      const previous = corner - (stepped << axis);
      return (
        stepped === 1 &&
        reached[previous] &&
        floodCanStep(texels[previous], texels[corner], 2 * axis + Number(offset[axis] > 0))
      );
    });
  }
  const weights = corners.map((steps, corner) =>
    steps.reduce(
      (weight, stepped, axis) => weight * Math.abs(1 - stepped - Math.abs(offset[axis])),
      Number(reached[corner]),
    ),
  );
  return weightedMean(texels, weights);
}

/** The share of light left at a sample's `openness`. */
export const floodOcclusion = (openness: number): number =>
  mix(0.12, 1, checkNumber('openness', openness) * (0.5 + 0.5 * openness));

/** Linear brightness from 0 to 1 for sky, red, green and blue. */
export function floodBrightness(levels: Levels): Levels {
  if (levels?.length !== 4 || !levels.every(Number.isFinite))
    throw invalidArgument('levels', levels, 'four finite numbers');
  const strongest = Math.max(...levels.slice(1));
  return levels.map(
    (level, channel) => LEVEL_FALLOFF ** (MAX_LEVEL - level) * smoothstep(0, 4, channel === 0 ? level : strongest),
  );
}
