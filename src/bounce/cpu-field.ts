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
import { bitOf, CELLS } from './cells.js';
import { AT, FACE_WORDS } from './face-values.js';
import { bouncePack, bounceUnpack } from './packing.js';
import type { Plan, Step } from './plan.js';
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

export const isProbe = ({ low, high }: Face): boolean => low[0] === high[0] && low[1] === high[1];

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

/** One step of a plan, with what it binds. */
export interface CpuDispatch extends Step {
  readonly field: CpuField;
  readonly plan: Plan;
  readonly tick: number;
}

/** As `Job` in wgsl/bounce/field.wgsl, and the words of `work` that follow its own. */
export interface Job {
  readonly at: number;
  readonly sources: number;
  readonly isSheltered: boolean;
  readonly extras: Uint32Array;
}

export type CpuKernel = (dispatch: CpuDispatch, job: Job) => void;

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
    this.keys = withRoomFor(this.keys, KEY_WORDS * this.window.held.index.faceEnd);
    this.faces = withRoomFor(this.faces, FACE_WORDS * this.window.held.index.faceEnd);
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
    return this.window.held.index.pages.words[index.BOUNCE_TABLE + brick];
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
    const { words } = this.window.held.index.pages;
    const [record, bit] = [this.recordAt(cell), CELLS * side + bitOf(cell[0], cell[1], cell[2])];
    const [word, own] = [words[record + (bit >> 4)], 1 << (bit & 15)];
    if (record === 0 || side > 5 || (word & own) === 0) return undefined;
    return words[record + index.BOUNCE_FIRST_FACE] + (word >>> 16) + countBits(word & (own - 1));
  }

  /** The face this many cells along, if there is one in the same plane. */
  faceBeside({ cell, side, depth }: Face, u: number, v: number): number | undefined {
    const [, axisU, axisV] = axesOf(side);
    const other = this.faceNumberAt(cell.with(axisU, cell[axisU] + u).with(axisV, cell[axisV] + v), side);
    return other !== undefined && this.faceAt(other).depth === depth ? other : undefined;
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

  /** Some bits of a face's marks. */
  marks(at: number, mask: number): number {
    return this.word(at, AT.marks) & mask;
  }

  setMarks(at: number, mask: number, bits: number): void {
    this.setWords(at, AT.marks, [this.marks(at, ~mask) | bits]);
  }

  /** `moment` is the sum of the light times its place from the face's middle, and `light` its plain sum. */
  setLean(at: number, { low, high }: Face, source: number, moment: readonly number[], light: number): void {
    const isWhole = high[0] - low[0] === 1 && high[1] - low[1] === 1;
    const found = moment.map((value) => clamp((4 * value) / Math.max(light, 1e-20), -1, 1));
    const [u, v] = found.map((lean) => (isWhole && Math.abs(lean) > constants.LEAST_LEAN ? lean : 0));
    const bits = (Math.round(u * constants.LEAN_STEPS) & 31) | ((Math.round(v * constants.LEAN_STEPS) & 31) << 5);
    this.setWords(at, AT.leans, [(this.word(at, AT.leans) & ~(1023 << (10 * source))) | (bits << (10 * source))]);
  }

  /** For each source, its direct light at a point of the face's cell over its mean. */
  leanedAt(at: number, point: Vec3): number[] {
    const [, ...axes] = axesOf(this.keys[KEY_WORDS * at + 2] & 7);
    return [0, 1, 2].map((source) => {
      const [u, v] = axes.map((axis, place) => {
        const lean = (this.word(at, AT.leans) << (27 - 10 * source - 5 * place)) >> 27;
        return 1 + ((point[axis] > 0.5 ? 1 : -1) * lean) / constants.LEAN_STEPS;
      });
      return u * v;
    });
  }

  color(at: number, member: number): Vec3 {
    return bounceUnpack(this.word(at, member));
  }

  colors(at: number, member: number, count = 3): Colors {
    return Array.from({ length: count }, (_, next) => this.color(at, member + next));
  }

  setWords(at: number, member: number, words: readonly number[]): void {
    this.faces.set(words, FACE_WORDS * at + member);
  }

  setColors(at: number, member: number, colors: Colors): void {
    this.setWords(at, member, colors.map(bouncePack));
  }

  /** The twin of `withSources`: the other sources' words are those at `before`. */
  setSources(at: number, member: number, colors: Colors, sources: number, before = member): void {
    const wordOf = (color: Vec3, source: number): number =>
      sources & (1 << source) ? bouncePack(color) : this.word(at, before + source);
    this.setWords(at, member, colors.map(wordOf));
  }
}
