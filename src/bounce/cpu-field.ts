// The twin of wgsl/bounce/field.wgsl and index.wgsl.
import { constants } from '../../wgsl/bounce/field.wgsl';
import { constants as index } from '../../wgsl/bounce/index.wgsl';
import { FACE_NORMALS } from '../core/faces.js';
import { hashPair } from '../core/hash.js';
import { withRoomFor } from '../core/room.js';
import { clamp, countBits, mix } from '../core/scalar.js';
import { add, subtract, type Vec3 } from '../core/vector.js';
import { traceWith, type TraceHit } from '../grid/cpu-trace.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { BrickWindow } from './brick-window.js';
import { FACE_WORDS } from './face-values.js';
import { bouncePack, bounceUnpack } from './packing.js';
import { KEY_WORDS } from './scan.js';

export interface Face {
  /** From the window's origin. */
  readonly cell: Vec3;
  readonly side: number;
  readonly normal: Vec3;
  readonly low: readonly number[];
  readonly high: readonly number[];
  readonly albedo: Vec3;
  readonly depth: number;
  readonly seed: number;
}

/** Of the sky, the sun and the lamps. */
export type Colors = readonly Vec3[];

/** The axis of a side's normal, and the two that follow it. */
export const axesOf = (side: number): number[] => [0, 1, 2].map((turn) => ((side >> 1) + turn) % 3);

export function pointOn({ side, depth, low, high, normal }: Face, along: readonly number[]): Vec3 {
  const [[axis, ...others], point] = [axesOf(side), [0, 0, 0]];
  point[axis] = depth / 256 + normal[axis] * constants.FACE_LIFT;
  others.forEach((other, at) => {
    point[other] = mix(clamp(along[at], low[at], high[at]), (low[at] + high[at]) / 2, 2 * constants.FACE_LIFT);
  });
  return point;
}

export const shiftsOf = (seed: number): number[] => [0, 1, 2, 3].map((at) => hashPair(seed, at));

export function evenPoint(number: number, count: number, shifts: readonly number[]): number[] {
  const point = [0, 0x9e3779b9, 0xc13fa9a9, 0x91e10da5].map(
    (stride, at) => ((shifts[at] + Math.imul(stride, number)) >>> 8) / 2 ** 24,
  );
  return point.with(0, (number + point[0]) / count);
}

/** What the kernels bind. */
export class CpuField {
  readonly world: VoxelWorld;
  readonly window: BrickWindow;
  keys: Uint32Array = new Uint32Array(0);
  faces: Uint32Array = new Uint32Array(0);

  constructor(world: VoxelWorld, window: BrickWindow) {
    this.world = world;
    this.window = window;
  }

  reserve(): void {
    this.keys = withRoomFor(this.keys, KEY_WORDS * this.window.index.faceEnd);
    this.faces = withRoomFor(this.faces, FACE_WORDS * this.window.index.faceEnd);
  }

  holds(cell: Vec3): boolean {
    const { size } = this.window.box;
    return cell[0] >>> 0 < size[0] && cell[1] >>> 0 < size[1] && cell[2] >>> 0 < size[2];
  }

  /** 0 for none. */
  recordAt(cell: Vec3): number {
    if (!this.holds(cell)) return 0;
    const { size } = this.window.box;
    const brick = (cell[0] >> 3) + (size[0] >> 3) * ((cell[2] >> 3) + (size[2] >> 3) * (cell[1] >> 3));
    return this.window.index.words[index.BOUNCE_TABLE + brick];
  }

  /** The twin of `traceInField`. */
  trace(cell: Vec3, start: Vec3, direction: Vec3, farthest: number, flags = 0): TraceHit {
    const { box, top } = this.window;
    const window = direction[1] < 0 ? box : { origin: box.origin, size: box.size.with(1, top) };
    const ray = { origin: add(box.origin, cell), start, direction, farthest };
    const hit = traceWith({ world: this.world, window }, ray, { flags });
    return { ...hit, cell: subtract(hit.cell, box.origin) };
  }

  faceNumberAt(cell: Vec3, side: number): number | undefined {
    const [{ words }, record, bit] = [this.window.index, this.recordAt(cell), 512 * side + bitOf(cell)];
    const [word, own] = [words[record + (bit >> 4)], 1 << (bit & 15)];
    if (record === 0 || side > 5 || (word & own) === 0) return undefined;
    return words[record + index.BOUNCE_FIRST_FACE] + (word >>> 16) + countBits(word & (own - 1));
  }

  faceAt(at: number): Face {
    const [xz, y, rect, albedo] = this.keys.subarray(KEY_WORDS * at, KEY_WORDS * (at + 1));
    const corners = [12, 17, 22, 27].map((shift) => ((rect >>> shift) & 31) / 16);
    return {
      cell: [xz, y, xz >>> 16].map((low, axis) => (low - this.window.box.origin[axis]) & 0xffff),
      side: rect & 7,
      normal: FACE_NORMALS[rect & 7],
      low: corners.slice(0, 2),
      high: corners.slice(2),
      albedo: [0, 10, 20].map((shift) => ((albedo >>> shift) & 1023) / 1023),
      depth: (rect >>> 3) & 511,
      seed: hashPair(hashPair(xz, y), rect & 7),
    };
  }

  word(at: number, member: number): number {
    return this.faces[FACE_WORDS * at + member];
  }

  colors(at: number, member: number, count = 3): Colors {
    return Array.from({ length: count }, (_, next) => bounceUnpack(this.word(at, member + next)));
  }

  setWords(at: number, member: number, words: readonly number[]): void {
    this.faces.set(words, FACE_WORDS * at + member);
  }

  setColors(at: number, member: number, colors: Colors): void {
    this.setWords(at, member, colors.map(bouncePack));
  }
}

const bitOf = ([x, y, z]: Vec3): number => (x & 7) + 8 * (z & 7) + 64 * (y & 7);
