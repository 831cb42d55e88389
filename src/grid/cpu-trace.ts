// The twin of wgsl/grid/trace.wgsl. It goes cell by cell, where that leaps.
import { constants } from '../../wgsl/grid/trace.wgsl';
import type { Box } from '../core/box.js';
import { countBits, mix, modulo, smoothstep } from '../core/scalar.js';
import { multiply, scale, type Vec3 } from '../core/vector.js';
import { CHUNK_SHIFT, indexInChunk, type Chunk } from '../world/chunk.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { NO_AXIS, traceClearance, traceEdgeSpeed, TraceLine, tracePenumbra } from './cpu-line.js';
import { MASK_SIDE, opticsIn, type Optics } from './optics.js';

const { TRACE_FREE_ENDS, TRACE_FREE_START, TRACE_SOFT, TRACE_DAPPLED, TRACE_STOPS_AT_CUTOUTS, TRACE_NO_FACE } =
  constants;
const WHITE = [1, 1, 1];

export interface TraceScene {
  readonly world: VoxelWorld;
  readonly window: Box;
}

export interface TraceRay {
  readonly origin: Vec3;
  readonly start: Vec3;
  readonly direction: Vec3;
  readonly farthest: number;
}

export interface TraceHit {
  readonly isHit: boolean;
  readonly cell: Vec3;
  /** 0 to 5 for -x +x -y +y -z +z, or 6 for a ray that meets nothing or starts inside what it meets. */
  readonly face: number;
  readonly id: number;
  /** To the hit, or else to where the ray ends or leaves the bounds. */
  readonly distance: number;
  /** What glass, water and leaves have left of it by then. */
  readonly transmittance: Vec3;
  /** @internal */
  readonly cover: number;
}

export interface TraceOptions {
  readonly flags: number;
  readonly passes?: number;
  readonly radius?: number;
}

interface Crossing {
  readonly time: number;
  readonly axis: number;
}

interface Run {
  readonly id: number;
  readonly end: number;
  readonly entryGap: number;
  readonly transmittance: Vec3;
}

const NO_RUN: Run = { id: 0, end: -1, entryGap: 0, transmittance: WHITE };

const traceCover = ({ mask }: Optics): number => (countBits(mask[0]) + countBits(mask[1])) / MASK_SIDE ** 2;

function traceGapAt({ mask }: Optics, line: TraceLine, { time, axis }: Crossing): number {
  const point = line.speeds.map(
    (speed, along) => (line.flip[along] ? -1 : 1) * (line.fraction[along] + (speed * time) / line.timeScale),
  );
  const [u, v] = [point[axis === 0 ? 2 : 0], point[axis === 1 ? 2 : 1]].map((value) => MASK_SIDE * value - 0.5);
  const covered = (column: number, row: number): number => {
    const bit = modulo(Math.floor(u) + column, MASK_SIDE) + MASK_SIDE * modulo(Math.floor(v) + row, MASK_SIDE);
    return (mask[bit >> 5] >>> bit) & 1;
  };
  const [alongU, alongV] = [u, v].map((value) => smoothstep(0, 1, value - Math.floor(value)));
  return 1 - mix(mix(covered(0, 0), covered(1, 0), alongU), mix(covered(0, 1), covered(1, 1), alongU), alongV);
}

/** One ray on its way. */
class TraceWalk {
  readonly #world: VoxelWorld;
  readonly #table: readonly Optics[];
  readonly #options: TraceOptions;
  readonly #line: TraceLine;
  readonly #farthest: number;
  readonly #end: number;
  /** Mirrored, and counted from the line's first. */
  #cell = [0, 0, 0];
  /** Into the window. */
  readonly #entry: Crossing = { time: 0, axis: NO_AXIS };
  #run = NO_RUN;
  #transmittance: Vec3 = WHITE;
  #clearance = 1;
  /** The last one that was read, and a cell of it. */
  #chunk: Chunk | undefined;
  #inChunk: Vec3 = this.#cell;

  constructor({ world, window }: TraceScene, ray: TraceRay, options: TraceOptions) {
    const line = new TraceLine(ray.origin, ray.start, ray.direction);
    this.#world = world;
    this.#table = opticsIn(world);
    this.#options = options;
    this.#line = line;
    this.#farthest = this.#end = Math.fround(Math.fround(ray.farthest) * line.timeScale);
    for (let axis = 0; axis < 3; axis++) {
      const low = line.flip[axis] ? -window.origin[axis] - window.size[axis] : window.origin[axis];
      const entry = line.time(axis, low - line.first[axis]);
      this.#end = Math.min(this.#end, line.time(axis, low + window.size[axis] - line.first[axis]));
      if (entry > 0 && entry >= this.#entry.time) this.#entry = { time: entry, axis };
    }
    if (this.#entry.time > 0) this.#cell = line.landing(this.#entry.time, this.#entry.axis);
  }

  trace(): TraceHit {
    const line = this.#line;
    const cell = this.#cell;
    const end = this.#end;
    const isSoft = this.#has(TRACE_SOFT);
    const exits = [line.time(0, cell[0] + 1), line.time(1, cell[1] + 1), line.time(2, cell[2] + 1)];
    let time = this.#entry.time;
    let axis = this.#entry.axis;
    while (time < end) {
      const next = exits[0] <= exits[1] && exits[0] <= exits[2] ? 0 : exits[1] <= exits[2] ? 1 : 2;
      const id = this.#idAt(cell);
      if (this.#table[id].isMatter) {
        const hit = this.#meet(id, { time, axis }, { time: exits[next], axis: next });
        if (hit) return hit;
      }
      if (isSoft) this.#passSides(exits, next);
      time = exits[next];
      axis = next;
      cell[axis]++;
      exits[axis] = line.time(axis, cell[axis] + 1);
    }
    const distance = Math.max(end, 0) / line.timeScale;
    return {
      isHit: false,
      cell: [0, 0, 0],
      face: TRACE_NO_FACE,
      id: 0,
      distance,
      transmittance: this.#left(),
      cover: 0,
    };
  }

  #has(flag: number): boolean {
    return (this.#options.flags & flag) !== 0;
  }

  #idAt(cell: Vec3): number {
    const { first, flip } = this.#line;
    const x = (first[0] + cell[0]) ^ flip[0];
    const y = (first[1] + cell[1]) ^ flip[1];
    const z = (first[2] + cell[2]) ^ flip[2];
    const held = this.#inChunk;
    if (this.#chunk === undefined || ((x ^ held[0]) | (y ^ held[1]) | (z ^ held[2])) >> CHUNK_SHIFT !== 0) {
      this.#chunk = this.#world.chunkAt(x, y, z);
      this.#inChunk = [x, y, z];
    }
    return typeof this.#chunk === 'number' ? this.#chunk : this.#chunk[indexInChunk(x, y, z)];
  }

  /** What is left of the ray so far. */
  #left(): Vec3 {
    const [before, now] = [this.#transmittance, this.#run.transmittance];
    const share = smoothstep(0, 1, this.#clearance);
    return [before[0] * now[0] * share, before[1] * now[1] * share, before[2] * now[2] * share];
  }

  #hitAt(id: number, { time, axis }: Crossing, cover = 0): TraceHit {
    const line = this.#line;
    const along = (each: number): number => (line.first[each] + this.#cell[each]) ^ line.flip[each];
    return {
      isHit: true,
      cell: [along(0), along(1), along(2)],
      face: axis === NO_AXIS ? TRACE_NO_FACE : line.face(axis),
      id,
      distance: Math.max(time, 0) / line.timeScale,
      transmittance: this.#left(),
      cover,
    };
  }

  /** The block of the ray's own cell. */
  #meet(id: number, entry: Crossing, exit: Crossing): TraceHit | undefined {
    const block = this.#table[id];
    const isFirst = entry.axis === NO_AXIS;
    if (id === this.#options.passes) return undefined;
    if (block.isSolid) return isFirst && this.#has(TRACE_FREE_START) ? undefined : this.#hitAt(id, entry);
    const { stop, tints } = this.#traceBoxes(block, this.#cell);
    if (stop) return this.#hitAt(id, stop);
    const isNewRun = id !== this.#run.id || entry.time !== this.#run.end;
    if (this.#has(TRACE_STOPS_AT_CUTOUTS) && block.isCutout && isNewRun && !isFirst)
      return this.#hitAt(id, entry, traceCover(block));
    if (!tints) return undefined;

    let gaps = [1 - traceCover(block), 1 - traceCover(block)];
    if (this.#has(TRACE_DAPPLED) && block.isCutout) {
      const isLast = exit.time >= this.#end;
      gaps = [isFirst ? 1 : traceGapAt(block, this.#line, entry), isLast ? 1 : traceGapAt(block, this.#line, exit)];
    }
    if (isNewRun) this.#transmittance = multiply(this.#transmittance, this.#run.transmittance);
    const entryGap = isNewRun ? gaps[0] : this.#run.entryGap;
    const transmittance = block.tint.map((tint) => mix(tint, 1, entryGap * gaps[1]));
    this.#run = { id, end: exit.time, entryGap, transmittance };
    return undefined;
  }

  /** Also takes in how closely the ray passes those that it misses. */
  #traceBoxes({ boxes, tintsCell }: Optics, cell: Vec3): { stop: Crossing | undefined; tints: boolean } {
    const line = this.#line;
    let stop: Crossing | undefined;
    let tints = tintsCell;
    for (const { min, max, stops } of boxes) {
      const entries = [0, 0, 0];
      const exits = [0, 0, 0];
      for (let axis = 0; axis < 3; axis++) {
        entries[axis] = line.time(axis, cell[axis] + (line.flip[axis] ? 1 - max[axis] : min[axis]));
        exits[axis] = line.time(axis, cell[axis] + (line.flip[axis] ? 1 - min[axis] : max[axis]));
      }
      const entry = Math.max(entries[0], entries[1], entries[2]);
      const exit = Math.min(exits[0], exits[1], exits[2]);
      if (exit <= 0 || entry >= this.#farthest) continue;
      if (entry > exit || cell !== this.#cell) {
        if (!stops || !this.#has(TRACE_SOFT)) continue;
        const penumbra = tracePenumbra(this.#options.radius ?? 0, exit / this.#farthest);
        const [near, far] = [entries, exits].map((times) => scale(times, 1 / line.timeScale));
        this.#clearance = Math.min(this.#clearance, traceClearance(near, far, line.speeds, penumbra));
        continue;
      }
      tints ||= !stops;
      const isFree = this.#has(TRACE_FREE_ENDS) && (entry < 0 || exit > this.#farthest);
      if (stops && !isFree && entry < (stop?.time ?? Infinity))
        stop = { time: entry, axis: entry < 0 ? NO_AXIS : entries.lastIndexOf(entry) };
    }
    return { stop, tints };
  }

  /** The cells beside the ray's own that it passes closely as it leaves across an axis. */
  #passSides(exits: Vec3, crossed: number): void {
    const { speeds, timeScale } = this.#line;
    const penumbra = tracePenumbra(this.#options.radius ?? 0, exits[crossed] / this.#farthest);
    let near = 0;
    for (let axis = 0; axis < 3; axis++) {
      const gap = (exits[axis] - exits[crossed]) * traceEdgeSpeed(speeds[axis], speeds[crossed]);
      if (axis !== crossed && exits[axis] < this.#end && gap < penumbra * timeScale) near |= 1 << axis;
    }
    // With two such axes, the cell across the corner too.
    for (let subset = near; subset !== 0; subset = (subset - 1) & near) {
      const side = this.#cell.map((place, axis) => place + ((subset >> axis) & 1));
      const id = this.#idAt(side);
      if (id !== this.#options.passes) this.#traceBoxes(this.#table[id], side);
    }
  }
}

export const traceWith = (scene: TraceScene, ray: TraceRay, options: TraceOptions): TraceHit =>
  new TraceWalk(scene, ray, options).trace();

/** What is left of a ray at its end. */
export const traceLight = ({ isHit, transmittance }: TraceHit): Vec3 => (isHit ? [0, 0, 0] : transmittance);

/** From a point of the world, which may be far from its origin. */
export function rayFrom(point: Vec3, direction: Vec3, farthest: number): TraceRay {
  const origin = point.map(Math.floor);
  return { origin, start: point.map((value, axis) => value - origin[axis]), direction, farthest };
}
